//! Kinds of goal, how orders end, and clicks that use things.

use bevy::prelude::*;
use footfall::{
    nav::{Direction, Refusal},
    prelude::{OrderOutcome::*, *},
    walk::{ClaimClicks, Cursor, Preview},
};

use super::{PLANNINGS, Planning, at};
use crate::harness::Game;

const YARD: [&str; 5] = [
    "........#.",
    "........#.",
    "........#.",
    "........#.",
    "........#.",
];

#[test]
fn each_order_ends_once_with_its_number_and_how_it_went() {
    for planning in PLANNINGS {
        let mut game = Game::on(&YARD);
        let walker = game.spawn_agent(planning, at(0, 0));
        let dropped = game.order(walker, Tile::new(7, 4));
        game.seconds(0.3);
        let mut agent = game.get::<Agent>(walker);
        let expected = [
            (dropped, Cancelled),
            (agent.go_to(Tile::new(3, 3)), Reached(0)),
            (agent.then_go_to(Tile::new(3, 3)), Reached(0)),
            (agent.then_step(Direction::Up), Reached(0)),
            (agent.then_go_to(Tile::new(9, 2)), Nearest),
            (
                agent.then_go_to(Tile::new(9, 2)),
                OrderOutcome::Refused(Refusal::NO_WAY),
            ),
        ];
        game.seconds(5.0);
        let mut ended = Vec::from_iter(
            game.heard::<OrderEnded>()
                .into_iter()
                .map(|end| (end.order, end.outcome)),
        );
        ended.sort_by_key(|end| end.0);
        assert_eq!(ended, expected, "{planning:?}");
        assert_eq!(game.heard::<Arrived>().len(), 1, "{planning:?}");
    }
}

#[test]
fn an_agent_goes_next_to_a_thing_within_range_of_it_or_to_the_nearest_of_several() {
    for planning in PLANNINGS {
        let mut game = Game::on(&YARD);
        let walker = game.spawn_agent(planning, at(0, 1));
        let table = game.spawn((Obstacle, Footprint::new(2, 3), at(4, 0)));
        assert_eq!(
            game.go(walker, Goal::next_to(table)),
            (Reached(0), (3, 1)),
            "{planning:?}"
        );
        assert_eq!(*game.get::<Facing>(walker), Facing(Direction::Right));

        // The first is nearer as the crow flies.
        let wells = Goal::nearest([Tile::new(6, 1), Tile::new(0, 4)]);
        assert_eq!(game.go(walker, wells), (Reached(1), (0, 4)), "{planning:?}");
        let beyond_the_wall = Goal::within(3.0, Tile::new(9, 4));
        assert_eq!(
            game.go(walker, beyond_the_wall),
            (Reached(0), (6, 4)),
            "{planning:?}"
        );

        game.order(walker, Goal::nearest([table]));
        game.frames(1);
        game.app.world_mut().despawn(table);
        assert_eq!(
            game.ending().outcome,
            OrderOutcome::Refused(Refusal::GONE),
            "{planning:?}"
        );
    }
}

#[test]
fn a_follower_keeps_up_and_arrives_once_each_time_that_it_catches_up() {
    // On the larger map, searches are in the background.
    for (planning, side) in PLANNINGS
        .into_iter()
        .flat_map(|planning| [(planning, 12), (planning, 80)])
    {
        let row = ".".repeat(side);
        let mut game = Game::on(&vec![row.as_str(); side]);
        let leader = game.spawn((Agent::new(20.0), at(4, 0)));
        let dog = game.spawn_agent(planning, at(0, 0));
        let order = game.order(dog, Goal::follow(leader));
        for (x, y) in [(4, 0), (10, 9), (2, 8)] {
            game.order(leader, Tile::new(x, y));
            game.frames(1);
            game.until("the dog to catch up", |game| {
                let (own, is_still) = (game.tile_of(dog), game.get::<PathQueue>(dog).is_empty());
                is_still
                    && (own.0 - x).abs() + (own.1 - y).abs() <= 1
                    && game.tile_of(leader) == (x, y)
            });
            game.seconds(1.0);
            assert!(
                game.heard::<Arrived>()
                    .iter()
                    .any(|arrival| arrival.agent == dog),
                "{planning:?}"
            );
            game.seconds(1.0);
            assert!(game.heard::<Arrived>().is_empty(), "{planning:?}");
        }
        assert!(
            game.heard::<OrderEnded>()
                .iter()
                .all(|end| end.agent == leader)
        );
        game.get::<Agent>(dog).stop();
        let ended = game.ending();
        assert_eq!((ended.order, ended.outcome), (order, Cancelled));
    }
}

#[test]
fn an_agent_waits_at_a_shut_door_and_goes_on_when_it_opens() {
    for planning in PLANNINGS {
        let mut game = Game::on(&["...#...", "...#...", "......."]);
        let (walker, door) = (
            game.spawn_agent(planning, at(0, 0)),
            game.spawn((Obstacle, at(3, 2))),
        );
        game.order(walker, Goal::from(Tile::new(6, 0)).waiting());
        game.get::<Agent>(walker).then_go_to(Tile::new(6, 2));
        game.seconds(3.0);
        assert_eq!(game.tile_of(walker), (2, 2), "{planning:?}");
        assert!(game.get::<PathQueue>(walker).is_waiting(), "{planning:?}");
        assert!(
            game.heard::<OrderEnded>().is_empty()
                && game.heard::<footfall::walk::Refused>().is_empty()
        );

        game.app.world_mut().despawn(door);
        for tile in [(6, 0), (6, 2)] {
            assert_eq!(
                (game.ending().outcome, game.tile_of(walker)),
                (Reached(0), tile),
                "{planning:?}"
            );
        }
    }
}

#[test]
fn one_that_stands_firm_is_walked_round_and_another_is_shoved() {
    for (is_firm, expected) in [(true, (2, 0)), (false, (2, 1))] {
        let mut game = Game::on(&[".....", "##.##"]);
        let guard = game.spawn_agent(Planning::Crowd, at(2, 0));
        if is_firm {
            game.app.world_mut().entity_mut(guard).insert(StandsFirm);
        }
        let walker = game.spawn_agent(Planning::Crowd, at(0, 0));
        let outcome = game.go(walker, Tile::new(4, 0)).0;
        assert_eq!(
            (outcome == Reached(0), game.tile_of(guard)),
            (!is_firm, expected)
        );
    }
}

#[derive(Resource, Default)]
struct Seen(Vec<&'static str>);

fn note<E: EntityEvent>(name: &'static str) -> impl Fn(On<E>, ResMut<Seen>) {
    move |_, mut seen| seen.0.push(name)
}

#[test]
fn a_click_on_a_usable_thing_walks_up_to_it_faces_it_and_tells_its_observers() {
    let mut game = Game::on(&YARD);
    game.app.init_resource::<Seen>();
    game.spawn((Camera2d, PickCamera));
    let player = game.spawn((Player, at(3, 4)));
    let world = game.app.world_mut();
    world
        .spawn((Usable::default(), Obstacle, at(3, 1)))
        .observe(note::<Used>("used"));
    (world.entity_mut(player).observe(note::<Entered>("entered")))
        .observe(note::<OrderEnded>("ended"))
        .observe(note::<Arrived>("arrived"));
    game.frames(2);

    game.click(3, 1);
    game.settle();
    let seen = |game: &mut Game| std::mem::take(&mut game.app.world_mut().resource_mut::<Seen>().0);
    assert_eq!(
        seen(&mut game),
        ["entered", "entered", "used", "ended", "arrived"]
    );
    assert_eq!(game.tile(), (3, 2));

    *game.get::<Facing>(player) = Facing(Direction::Left);
    game.set_button(MouseButton::Left, true);
    game.frames(1);
    assert_eq!(
        seen(&mut game),
        ["used", "ended", "arrived"],
        "at once, since it is beside it"
    );
    assert_eq!(*game.get::<Facing>(player), Facing(Direction::Up));
}

#[test]
fn the_game_can_claim_a_click_or_redirect_it() {
    let mut game = Game::on(&YARD);
    let aim = |mut cursor: ResMut<Cursor>| match cursor.tile().map(|tile| tile.x) {
        Some(5) => cursor.claim(),
        Some(6) => cursor.redirect(Tile::new(0, 3)),
        _ => {}
    };
    game.app.add_systems(Update, aim.in_set(ClaimClicks));
    game.spawn((Camera2d, PickCamera));
    game.spawn((Player, at(0, 0)));
    game.frames(2);
    for (column, steps, end) in [
        (5, None, (0, 0)),
        (6, Some(3), (0, 3)),
        (2, Some(5), (2, 0)),
    ] {
        game.point_at(column, 0);
        game.frames(2);
        let route = game.app.world().resource::<Preview>().route();
        assert_eq!(route.map(|route| route.1.unwrap().len()), steps);
        game.tap(MouseButton::Left);
        game.settle();
        assert_eq!(game.tile(), end);
    }
}

#[test]
fn a_waiting_agent_waits_at_a_door_that_shuts_after_it_has_set_out() {
    for planning in PLANNINGS {
        let mut game = Game::on(&["........"]);
        let walker = game.spawn_agent(planning, at(0, 0));
        game.order(walker, Goal::from(Tile::new(7, 0)).waiting());
        game.seconds(0.2);
        let door = game.spawn((Obstacle, at(5, 0)));
        game.seconds(3.0);
        assert_eq!(game.tile_of(walker), (4, 0), "{planning:?}");
        assert!(game.heard::<OrderEnded>().is_empty(), "{planning:?}");
        game.app.world_mut().despawn(door);
        assert_eq!(game.ending().outcome, Reached(0), "{planning:?}");
    }
}

#[test]
fn a_waiting_agent_goes_on_when_a_guard_who_stands_firm_leaves() {
    let mut game = Game::on(&["........", "######.#"]);
    let guard = game.spawn((StandsFirm, at(4, 0)));
    let walker = game.spawn_agent(Planning::Crowd, at(0, 0));
    game.order(walker, Goal::from(Tile::new(7, 0)).waiting());
    game.seconds(3.0);
    assert_eq!(game.tile_of(walker), (3, 0));
    assert!(game.heard::<OrderEnded>().is_empty());
    game.order(guard, Tile::new(6, 1));
    game.seconds(3.0);
    assert_eq!(game.tile_of(walker), (7, 0));
}

#[test]
fn exact_steps_are_walked_though_the_goal_after_them_moves() {
    for planning in PLANNINGS {
        let mut game = Game::on(&YARD);
        let walker = game.spawn_agent(planning, at(0, 0));
        let thief = game.spawn(at(5, 0));
        game.frames(2);
        let mut agent = game.get::<Agent>(walker);
        agent.then_step(Direction::Down);
        agent.then_step(Direction::Down);
        agent.then_go_to(thief);
        game.frames(3);
        *game.get::<Position>(thief) = at(6, 0);
        let outcomes = [(); 3].map(|()| game.ending().outcome);
        assert_eq!(outcomes, [const { Reached(0) }; 3], "{planning:?}");
    }
}
