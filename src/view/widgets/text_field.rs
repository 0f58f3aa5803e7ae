//! A box to type in. A click or Enter begins; Enter, Tab or a click elsewhere ends, and Escape cancels.

use bevy::{
    ecs::system::SystemParam,
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    text::{
        ComputedTextBlock, EditableText, PreeditCursor, TextCursorStyle, TextEdit, TextLayoutInfo,
    },
    ui::{ContentSize, widget::TextScroll},
    window::{Ime, PrimaryWindow},
};
use leafwing_input_manager::{prelude::*, user_input::updating::EnabledInput};

use super::{Focus, Hover, Pressed, UiAction, control, palette};
use crate::{view::art, walk::Cursor};

/// A longer text scrolls.
const MOST_LINES: usize = 3;

/// What the box shows while nobody types in it. Typing does not change this; it sends [`Typed`].
#[derive(Component, Clone, Debug, PartialEq)]
pub(crate) struct TextField(pub String);

/// A field that takes the keyboard as it appears.
#[derive(Component)]
pub(crate) struct Prompt;

/// Typing in this field has ended by Escape.
#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct Escaped(pub Entity);

/// Typing has ended by Enter, or has left a field with another text than it had.
#[derive(Message, Clone, Debug)]
pub(crate) struct Typed {
    pub field: Entity,
    pub text: String,
    pub by_enter: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Cancelled,
    Left,
    Entered,
}

/// The field that has the keyboard. Meanwhile no action hears of any key.
#[derive(Resource, Default)]
pub(crate) struct Typing {
    field: Option<Entity>,
    /// Whether the keys are kept from the actions, as they are until the one that ended it comes up.
    has_keys: bool,
    /// Whether the button that is down began the typing, and so selects nothing.
    first_click: bool,
    shift: bool,
    control: bool,
    alt: bool,
}

impl Typing {
    pub fn is_active(&self) -> bool {
        self.field.is_some()
    }

    pub(super) fn field(&self) -> Option<Entity> {
        self.field
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Typing>()
        .add_message::<Typed>()
        .add_message::<Escaped>()
        .add_systems(Last, show_caret);
}

/// It fills the room that is left in its row.
pub(crate) fn text_field(value: String, justify: Justify) -> impl Bundle {
    let font = TextFont {
        font: art::font(false).into(),
        font_size: FontSize::Px(15.0),
        ..default()
    };
    let caret = TextCursorStyle {
        color: palette::GOLD,
        selection_color: palette::PRIMARY,
        unfocused_selection_color: palette::PRIMARY,
        selected_text_color: None,
    };
    let grows = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        ..default()
    };
    let well = Node {
        padding: UiRect::axes(px(6), px(4)),
        border_radius: BorderRadius::all(px(8)),
        ..grows.clone()
    };
    let editable = EditableText {
        max_characters: Some(4096),
        ..EditableText::new(&value)
    };
    let layout = TextLayout::new(justify, LineBreak::WordOrCharacter);
    let drawing = (
        ContentSize::default(),
        TextLayoutInfo::default(),
        ComputedTextBlock::default(),
        TextScroll::default(),
    );
    (
        TextField(value),
        control(grows),
        children![(
            well,
            BackgroundColor(palette::NIGHT),
            (editable, font, TextColor(palette::TEXT), layout, caret),
            drawing
        )],
    )
}

type Well<'a> = (
    &'a ChildOf,
    &'a mut EditableText,
    &'a ComputedNode,
    &'a UiGlobalTransform,
    &'a TextScroll,
);

#[derive(SystemParam)]
pub(super) struct Fields<'w, 's> {
    typing: ResMut<'w, Typing>,
    values: Query<'w, 's, &'static TextField>,
    wells: Query<'w, 's, Well<'static>>,
    typed: MessageWriter<'w, Typed>,
}

impl Fields<'_, '_> {
    fn queue(&mut self, edit: TextEdit) {
        let field = self.typing.field;
        if let Some((_, mut text, ..)) = self
            .wells
            .iter_mut()
            .find(|well| Some(well.0.parent()) == field)
        {
            text.queue_edit(edit);
        }
    }

    /// Whether every edit has reached the text, which they do at the end of a frame.
    fn is_settled(&self) -> bool {
        self.wells
            .iter()
            .all(|well| well.1.pending_edits.is_empty())
    }

    fn begin(&mut self, field: Entity) {
        (self.typing.field, self.typing.has_keys) = (Some(field), true);
        self.queue(TextEdit::SelectAll);
    }

    fn end(&mut self, how: Ending) {
        let well = self
            .wells
            .iter()
            .find(|well| Some(well.0.parent()) == self.typing.field);
        if let Some((field, text)) = well.map(|well| (well.0.parent(), well.1.value().to_string()))
            && self
                .values
                .get(field)
                .is_ok_and(|old| how == Ending::Entered || (how == Ending::Left && old.0 != text))
        {
            self.typed.write(Typed {
                field,
                text,
                by_enter: how == Ending::Entered,
            });
        }
        self.queue(TextEdit::TextStart(false));
        self.typing.field = None;
    }

    /// The place in the text that is being typed under a physical pixel.
    fn place(&self, screen: Vec2) -> Option<Vec2> {
        let (_, _, node, at, scroll) = self
            .wells
            .iter()
            .find(|well| Some(well.0.parent()) == self.typing.field)?;
        Some(screen - at.translation - node.content_box().min + scroll.0)
    }
}

pub(super) fn aim_at_fields(
    (hover, cursor, actions): (Res<Hover>, Res<Cursor>, Single<&ActionState<UiAction>>),
    mut fields: Fields,
) {
    if fields
        .typing
        .field
        .is_some_and(|field| !fields.values.contains(field))
    {
        fields.end(Ending::Cancelled);
    }
    let held = hover.held().filter(|&held| fields.values.contains(held));
    let place = cursor.screen().and_then(|screen| fields.place(screen));
    if actions.just_pressed(&UiAction::Click) {
        fields.typing.first_click = held != fields.typing.field;
        if fields.typing.first_click {
            fields.end(Ending::Left);
            held.into_iter().for_each(|field| fields.begin(field));
        } else if let Some(place) = place {
            fields.queue(TextEdit::MoveToPoint(place));
        }
    } else if let Some(place) = place.filter(|_| held.is_some() && !fields.typing.first_click) {
        fields.queue(TextEdit::ExtendSelectionToPoint(place));
    }
}

pub(super) fn type_in_field(
    (mut keys, mut composed, mut presses): (
        MessageReader<KeyboardInput>,
        MessageReader<Ime>,
        MessageReader<Pressed>,
    ),
    (held, mut keys_on): (Res<ButtonInput<KeyCode>>, ResMut<EnabledInput<KeyCode>>),
    (mut fields, mut focus): (Fields, ResMut<Focus>),
    (prompts, mut escapes): (Query<Entity, Added<Prompt>>, MessageWriter<Escaped>),
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut ending: Local<Option<Key>>,
) {
    let had_keys = fields.typing.has_keys;
    fields.typing.has_keys &= fields.typing.is_active() || held.get_pressed().next().is_some();
    for event in composed.read() {
        match event {
            Ime::Commit { value, .. } => fields.queue(TextEdit::ImeCommit {
                value: value.into(),
            }),
            Ime::Preedit { value, cursor, .. } => fields.queue(TextEdit::ImeSetCompose {
                value: value.into(),
                cursor: cursor.map(|(anchor, focus)| PreeditCursor { anchor, focus }),
            }),
            _ => {}
        }
    }
    for key in keys.read() {
        let (typing, down) = (&mut *fields.typing, key.state.is_pressed());
        match &key.logical_key {
            Key::Shift => typing.shift = down,
            Key::Control | Key::Super => typing.control = down,
            Key::Alt => typing.alt = down,
            _ if !down || typing.field.is_none() || ending.is_some() => {}
            Key::Escape => {
                escapes.write_batch(typing.field.map(Escaped));
                fields.end(Ending::Cancelled);
            }
            other => match edit_for(key, typing) {
                Some(edit) => fields.queue(edit),
                // The key that began the typing may still be down.
                None if key.repeat => {}
                None if typing.control || matches!(other, Key::Enter | Key::Tab | Key::F5) => {
                    *ending = Some(other.clone())
                }
                None => {}
            },
        }
    }
    if let Some(key) = ending.take_if(|_| fields.is_settled()) {
        fields
            .typing
            .field
            .into_iter()
            .for_each(|field| focus.set(field));
        fields.end(if key == Key::Enter {
            Ending::Entered
        } else {
            Ending::Left
        });
        // Any key but Enter has more to do, such as to save.
        fields.typing.has_keys = key == Key::Enter;
    }
    for &Pressed(control) in presses.read() {
        if fields.values.contains(control) && focus.shown() == Some(control) {
            fields.begin(control);
        }
    }
    prompts.iter().for_each(|field| fields.begin(field));

    let typing = &mut *fields.typing;
    if held.get_pressed().next().is_none() {
        // A key that comes up in another window is never reported.
        (typing.shift, typing.control, typing.alt) = (false, false, false);
    }
    if had_keys || typing.has_keys {
        keys_on.is_enabled = !typing.has_keys;
    }
    if window.ime_enabled != typing.is_active() {
        window.ime_enabled = typing.is_active();
    }
}

fn edit_for(key: &KeyboardInput, typing: &Typing) -> Option<TextEdit> {
    let (by_word, shift) = (typing.control || typing.alt, typing.shift);
    Some(match &key.logical_key {
        Key::ArrowLeft if by_word => TextEdit::WordLeft(shift),
        Key::ArrowRight if by_word => TextEdit::WordRight(shift),
        Key::Backspace if by_word => TextEdit::BackspaceWord,
        Key::Delete if by_word => TextEdit::DeleteWord,
        Key::ArrowLeft => TextEdit::Left(shift),
        Key::ArrowRight => TextEdit::Right(shift),
        Key::ArrowUp => TextEdit::Up(shift),
        Key::ArrowDown => TextEdit::Down(shift),
        Key::Home => TextEdit::TextStart(shift),
        Key::End => TextEdit::TextEnd(shift),
        Key::Backspace => TextEdit::Backspace,
        Key::Delete => TextEdit::Delete,
        // Control with Alt is AltGr, which types.
        Key::Character(letter) if typing.control && !typing.alt => match letter.as_str() {
            "a" => TextEdit::SelectAll,
            "c" => TextEdit::Copy,
            "x" => TextEdit::Cut,
            "v" => TextEdit::Paste,
            _ => return None,
        },
        _ => TextEdit::Insert(
            key.text
                .clone()
                .filter(|text| !text.contains(char::is_control))?,
        ),
    })
}

pub(super) fn show_values(
    (typing, values): (Res<Typing>, Query<&TextField>),
    mut wells: Query<(&ChildOf, &mut EditableText, &mut TextScroll)>,
) {
    for (parent, mut text, mut scroll) in &mut wells {
        let resting = Some(parent.parent()).filter(|&field| typing.field != Some(field));
        if let Some(Ok(TextField(value))) = resting.map(|field| values.get(field))
            && text.value() != value.as_str()
        {
            text.editor.set_text(value);
            text.queue_edit(TextEdit::TextStart(false));
        }
        let lines = text
            .editor
            .try_layout()
            .map(|layout| layout.len().clamp(1, MOST_LINES) as f32);
        if lines.is_some() && text.visible_lines != lines {
            text.visible_lines = lines;
        }
        // Bevy scrolls a caret into view, but not back when the box grows.
        if resting.is_some()
            || text
                .editor
                .try_layout()
                .is_some_and(|layout| layout.len() <= MOST_LINES)
        {
            scroll.set_if_neq(TextScroll::default());
        }
    }
}

/// Bevy shows a caret only for its own `InputFocus`, which these widgets do not use.
fn show_caret(
    typing: Res<Typing>,
    mut wells: Query<(&ChildOf, &mut TextLayoutInfo), With<EditableText>>,
) {
    for (_, mut layout) in wells
        .iter_mut()
        .filter(|well| Some(well.0.parent()) == typing.field)
    {
        let width = 2.0 * layout.scale_factor;
        if let Some((shown, caret)) = &mut layout.cursor {
            (*shown, caret.max.x) = (true, caret.min.x + width);
        }
    }
}
