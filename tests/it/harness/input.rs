//! A mouse, a touch screen and a keyboard for the headless [`Game`], which send what a real window would.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent, WindowResized, WindowScaleFactorChanged},
};
use footfall::prelude::*;

use super::Game;

fn state(down: bool) -> ButtonState {
    match down {
        true => ButtonState::Pressed,
        false => ButtonState::Released,
    }
}

impl Game {
    fn window_event<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) {
        self.send(event.clone());
        self.send::<WindowEvent>(event.into());
    }

    fn window(&mut self) -> (Entity, Mut<'_, Window>) {
        let window = self.the::<PrimaryWindow>();
        (window, self.app.world_mut().get_mut(window).unwrap())
    }

    /// Gives the window so many physical pixels, at a scale factor.
    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        let (window, mut shape) = self.window();
        shape.resolution.set_scale_factor(scale);
        shape.resolution.set_physical_resolution(width, height);
        let (width, height, scale_factor) = (shape.width(), shape.height(), scale.into());
        self.window_event(WindowScaleFactorChanged {
            window,
            scale_factor,
        });
        self.window_event(WindowResized {
            window,
            width,
            height,
        });
        self.frames(4);
    }

    /// The physical pixel at which a point of the level is drawn.
    pub fn pixel_of(&mut self, point: impl Into<Point>) -> Vec2 {
        let (map, camera) = (
            self.the::<footfall::walk::MapFrame>(),
            self.the::<PickCamera>(),
        );
        let scale = self.window().1.scale_factor();
        let (map, camera) = (
            self.app.world().entity(map),
            self.app.world().entity(camera),
        );
        let walk_map = map.get::<footfall::walk::MapFrame>().unwrap();
        let place = walk_map.to_world(map.get().unwrap(), point.into());
        let lens = camera.get::<Camera>().unwrap();
        let logical = lens.world_to_viewport(camera.get().unwrap(), place.extend(0.0));
        logical.unwrap() * scale
    }

    /// Moves the cursor to a physical pixel. No frame passes.
    pub fn move_cursor(&mut self, pixel: Vec2) {
        let (window, mut shape) = self.window();
        shape.set_physical_cursor_position(Some(pixel.as_dvec2()));
        let position = pixel / shape.scale_factor();
        self.window_event(CursorMoved {
            window,
            position,
            delta: None,
        });
    }

    /// Moves the cursor to the middle of a tile. No frame passes.
    pub fn point_at(&mut self, x: i32, y: i32) {
        let pixel = self.pixel_of(Tile::new(x, y));
        self.move_cursor(pixel);
    }

    /// Presses or releases a mouse button. No frame passes.
    /// Moves the cursor to where the `PickCamera` shows a place in the world.
    pub fn point_in_world(&mut self, place: Vec3) {
        let camera = self.the::<footfall::walk::PickCamera>();
        let camera = self.app.world().entity(camera);
        let pixel =
            (camera.get::<Camera>().unwrap()).world_to_viewport(camera.get().unwrap(), place);
        self.move_cursor(pixel.unwrap());
        self.frames(2);
    }

    pub fn set_button(&mut self, button: MouseButton, down: bool) {
        let (window, state) = (self.window().0, state(down));
        self.window_event(MouseButtonInput {
            button,
            state,
            window,
        });
    }

    /// Presses and releases a mouse button within one frame, and runs until both have been seen.
    pub fn tap(&mut self, button: MouseButton) {
        self.set_button(button, true);
        self.set_button(button, false);
        self.frames(2);
    }

    /// Taps the left button on a tile.
    pub fn click(&mut self, x: i32, y: i32) {
        self.point_at(x, y);
        self.tap(MouseButton::Left);
    }

    /// The middle of the UI node that has this `Name`, or of the text that says exactly this.
    #[track_caller]
    pub fn place_of(&mut self, name: &str) -> Vec2 {
        let world = self.app.world_mut();
        let mut nodes = world.query::<(
            AnyOf<(&Name, &Text)>,
            (&ComputedNode, &InheritedVisibility),
            (&UiGlobalTransform, &bevy::ui::ComputedStackIndex),
        )>();
        let matching = nodes.iter(world).filter(|((own, text), (node, seen), _)| {
            let called = own.is_some_and(|own| own.as_str() == name);
            (called || text.is_some_and(|text| text.0 == name)) && seen.get() && !node.is_empty()
        });
        let topmost = matching.max_by_key(|(.., (_, depth))| depth.0);
        let Some((.., (place, _))) = topmost else {
            panic!("nothing on screen is called {name:?}");
        };
        place.translation
    }

    /// Moves onto what [`Self::place_of`] finds.
    #[track_caller]
    pub fn hover(&mut self, name: &str) {
        let pixel = self.place_of(name);
        self.move_cursor(pixel);
    }

    /// Puts down, moves or lifts a finger at a physical pixel. No frame passes.
    pub fn set_finger(&mut self, id: u64, phase: TouchPhase, pixel: Vec2) {
        let (window, shape) = self.window();
        let position = pixel / shape.scale_factor();
        self.window_event(TouchInput {
            phase,
            position,
            window,
            force: None,
            id,
        });
    }

    /// Puts a finger down and lifts it within one frame, and runs until all has been seen.
    pub fn touch(&mut self, pixel: Vec2) {
        self.set_finger(0, TouchPhase::Started, pixel);
        self.set_finger(0, TouchPhase::Ended, pixel);
        self.frames(6);
    }

    /// Touches what [`Self::place_of`] finds.
    #[track_caller]
    pub fn touch_button(&mut self, name: &str) {
        let pixel = self.place_of(name);
        self.touch(pixel);
    }

    /// Clicks what [`Self::hover`] finds.
    #[track_caller]
    pub fn press(&mut self, name: &str) {
        self.hover(name);
        self.tap(MouseButton::Left);
        self.frames(2);
    }

    /// Turns the wheel so many notches away from the player, and runs a few frames.
    pub fn scroll(&mut self, notches: f32) {
        let window = self.window().0;
        self.window_event(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: notches,
            window,
            phase: TouchPhase::Moved,
        });
        self.frames(3);
    }

    /// Presses or releases a key. No frame passes.
    pub fn set_key(&mut self, key_code: KeyCode, down: bool) {
        use KeyCode::*;
        let meaning = match key_code {
            ControlLeft | ControlRight => Key::Control,
            SuperLeft | SuperRight => Key::Super,
            ShiftLeft | ShiftRight => Key::Shift,
            AltLeft | AltRight => Key::Alt,
            Enter => Key::Enter,
            Escape => Key::Escape,
            _ => Key::Unidentified(NativeKey::Unidentified),
        };
        self.set_key_meaning(key_code, meaning, down);
    }

    /// The same, for a key that the layout gives this meaning.
    pub fn set_key_meaning(&mut self, key_code: KeyCode, logical_key: Key, down: bool) {
        let window = self.window().0;
        let text = match &logical_key {
            Key::Character(letter) if down => Some(letter.clone()),
            _ => None,
        };
        self.window_event(KeyboardInput {
            key_code,
            logical_key,
            state: state(down),
            text,
            repeat: false,
            window,
        });
    }

    /// Presses and releases the key at `place`, which types `letter`, with `held` down. No frame passes.
    pub fn strike(&mut self, held: &[KeyCode], place: KeyCode, letter: char) {
        held.iter().for_each(|&key| self.set_key(key, true));
        for down in [true, false] {
            self.set_key_meaning(place, Key::Character(letter.to_string().into()), down);
        }
        held.iter().for_each(|&key| self.set_key(key, false));
    }

    /// Presses and releases a key within one frame, and runs until both have been seen.
    pub fn key(&mut self, key: KeyCode) {
        self.set_key(key, true);
        self.set_key(key, false);
        self.frames(2);
    }
}
