//! Profiles, sizes, edits, links and chosen searches.

use bevy::prelude::*;
use footfall::{
    nav::search::{Outcome, Search, Watcher},
    prelude::{OrderOutcome::*, *},
};

use super::{PLANNINGS, Planning, ROAD, WATER, at, terrain};
use crate::harness::Game;

#[test]
fn a_bat_crosses_water_and_a_fence_and_a_swimmer_keeps_to_water() {
    const FENCE: Ground = Ground::blocking(7);
    let bat = Profile::default()
        .with_cost(WATER, 1.0)
        .with_cost(FENCE, 1.0);
    for planning in PLANNINGS {
        for (profile, start, end) in [
            (Profile::default(), 0, 1),
            (bat.clone(), 0, 6),
            (Profile::only(WATER, 1.0), 2, 3),
        ] {
            let mut game = Game::on(&["..~~....."]);
            game.spawn((Obstacle, FENCE, at(5, 0)));
            game.spawn((Obstacle, at(7, 0)));
            let agent = game.spawn_agent(planning, (profile, at(start, 0)));
            assert_eq!(
                game.go(agent, Tile::new(7, 0)),
                (Nearest, (end, 0)),
                "{planning:?}"
            );
        }
    }
}

#[test]
fn a_wide_agent_takes_the_wide_gap_is_drawn_in_its_middle_and_can_shrink_on_the_way() {
    for planning in PLANNINGS {
        let mut game = Game::on(&[".......", "...#...", "...#...", ".......", "......."]);
        let ogre = game.spawn_agent(
            planning,
            (Footprint::square(2), at(0, 0), Transform::default()),
        );
        assert_eq!(
            game.go(ogre, Tile::new(5, 0)),
            (Reached(0), (5, 0)),
            "{planning:?}"
        );
        assert_eq!(game.entered().len(), 11, "{planning:?}");
        assert_eq!(
            game.get::<Transform>(ogre).translation,
            Vec3::new(120.0, -20.0, 0.0)
        );

        game.order(ogre, Tile::new(0, 0));
        game.frames(2);
        game.app.world_mut().entity_mut(ogre).remove::<Footprint>();
        assert_eq!(game.ending().outcome, Reached(0));
        assert!(game.entered().len() <= 7, "{planning:?}");
    }
}

#[test]
fn a_route_in_progress_follows_a_dug_wall_a_new_wall_and_a_new_road() {
    let rows = [
        "......#.....",
        "......#.....",
        "......#.....",
        "............",
    ];
    let road = (0..12).map(|x| (x, 3, ROAD));
    let edits = [
        (vec![(6, 0, Ground::FLOOR)], (6, 0)),
        (vec![(6, 3, Ground::WALL), (6, 2, Ground::FLOOR)], (6, 2)),
        (road.chain([(6, 0, Ground::FLOOR)]).collect(), (4, 3)),
    ];
    for (planning, (edits, passed)) in PLANNINGS
        .into_iter()
        .flat_map(|planning| edits.clone().map(|edit| (planning, edit)))
    {
        let mut game = Game::on(&rows);
        let (map, agent) = (game.the::<WalkMap>(), game.spawn_agent(planning, at(0, 1)));
        game.order(agent, Tile::new(11, if passed.1 == 0 { 0 } else { 1 }));
        game.frames(3);
        for (x, y, ground) in edits {
            game.get::<WalkMap>(map).set_ground(Tile::new(x, y), ground);
        }
        assert_eq!(game.ending().outcome, Reached(0));
        let entered = game.entered();
        assert!(
            entered.contains(&passed) || passed.1 == 0 && !entered.contains(&(6, 3)),
            "{planning:?} {entered:?}"
        );
    }
}

#[test]
fn a_link_is_taken_only_its_own_way_and_where_it_pays_and_the_game_is_told() {
    for planning in PLANNINGS {
        for (cost, is_taken) in [(3.0, true), (12.0, false)] {
            let mut game = Game::on(&["............"]);
            let ladder =
                game.spawn(WalkLink::one_way(Tile::new(1, 0), Tile::new(10, 0)).with_cost(cost));
            let agent = game.spawn_agent(planning, at(0, 0));
            assert_eq!(game.go(agent, Tile::new(11, 0)).0, Reached(0));
            assert_eq!(game.go(agent, Tile::new(0, 0)).0, Reached(0));
            let taken = game.heard::<LinkTaken>();
            let taken = Vec::from_iter(
                taken
                    .iter()
                    .map(|one| (one.link, one.to.tile().x, one.seconds)),
            );
            assert_eq!(
                taken,
                Vec::from_iter(is_taken.then_some((Some(ladder), 10, 0.5))),
                "{planning:?}"
            );
        }
    }
}

/// Goes by the bottom-left tile.
struct Scenic;

impl Search for Scenic {
    fn name(&self) -> &str {
        "scenic"
    }

    fn is_exact(&self, _: &Grid) -> bool {
        false
    }

    fn run(&self, grid: &Grid, from: Tile, to: Tile, _: &mut Watcher) -> Outcome {
        let (navigator, view) = (Navigator::new(grid.clone()), Tile::new(0, 2));
        let [there, on] =
            [(from, view), (view, to)].map(|(from, to)| navigator.route(from, to).unwrap());
        footfall::nav::Route::along(grid, there.tiles().chain(on.tiles().skip(1)).collect()).into()
    }
}

#[test]
fn an_agent_can_be_given_a_search_from_the_registry() {
    let mut game = Game::on(&["...", "...", "..."]);
    game.app
        .world_mut()
        .get_resource_or_init::<Registry>()
        .add_search(Scenic);
    let agent = game.spawn_agent(
        Planning::Queued,
        (Profile::default().with_search("scenic"), at(0, 0)),
    );
    assert_eq!(game.go(agent, Tile::new(2, 0)).0, Reached(0));
    assert!(game.entered().contains(&(0, 2)));

    *game.get::<Profile>(agent) = Profile::default().with_search("sceinc");
    let (outcome, _) = game.go(agent, Tile::new(0, 0));
    assert!(matches!(outcome, OrderOutcome::Refused(why) if why.to_string().contains("sceinc")));
}

#[test]
fn any_angle_agents_each_keep_their_own_radius() {
    let mut game = Game::walking(|_| {});
    let grid = terrain(
        &[
            "...#...", ".......", "...#...", "...#...", ".......", ".......",
        ],
        Moves::FourWay,
    );
    let floor = Floor::from_grid(grid.as_grid().unwrap(), 0.0).unwrap();
    game.spawn(WalkMap::new(Terrain::any_angle(floor), Vec2::ONE));
    for (radius, gap) in [(0.3, 1), (0.8, 4)] {
        let agent = game.spawn_agent(
            Planning::Queued,
            (Profile::default().with_radius(radius), at(1, 1)),
        );
        assert_eq!(game.go(agent, Tile::new(5, 1)).0, Reached(0));
        assert!(game.entered().contains(&(3, gap)), "{radius}");
    }
}

#[test]
fn a_profile_that_keeps_changing_leaves_no_heap_of_terrains_behind() {
    let mut game = Game::on(&["~~~~~~~~~~~~"]);
    let profile = |step: u32| Profile::only(WATER, 1.0 + f64::from(step) / 100.0);
    let agents = [Planning::Queued, Planning::Crowd]
        .map(|planning| game.spawn_agent(planning, (profile(0), at(0, 0))));
    agents
        .into_iter()
        .for_each(|agent| _ = game.order(agent, Tile::new(11, 0)));
    for step in 1..60 {
        *game.get::<Profile>(agents[0]) = profile(step);
        game.frames(1);
    }
    game.settle();
    assert_eq!(agents.map(|agent| game.tile_of(agent)), [(11, 0); 2]);
    let map = game.the::<WalkMap>();
    let map = game.get::<WalkMap>(map);
    let is_kept = |step| {
        matches!(
            map.terrain_for(&profile(step), Footprint::ONE),
            Ok(std::borrow::Cow::Borrowed(_))
        )
    };
    assert!(is_kept(0) && is_kept(59) && !is_kept(1));
}
