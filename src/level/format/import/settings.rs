//! Custom properties, which each reader looks up by name and gives as text.

use super::Import;
use crate::{
    level::{
        Cell, Level, PropertyKind, PropertySpec, Value, format::toml::GROUNDS, validate::unknown,
    },
    nav::GroundCost,
};

pub(in crate::level::format) type Lookup<'a> = &'a dyn Fn(&str) -> Option<String>;

fn flag(text: &str) -> Option<bool> {
    match &*text.trim().to_ascii_lowercase() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// What `collides` says, if it is set. With no value at all it means that it does.
pub(in crate::level::format) fn collides(get: Lookup) -> Option<bool> {
    get("collides").map(|text| flag(&text) != Some(false))
}

/// The ground that `collides`, `ground` and `cost` ask for, if any, and what is wrong with the cost.
pub(in crate::level::format) fn ground(get: Lookup) -> (Option<Cell>, Option<String>) {
    if collides(get) == Some(true) {
        return (Some(Cell::Wall), None);
    }
    // Other games have a `ground` of their own, so one that we do not know is no error.
    let named = get("ground").and_then(|name| ground_named(&name).ok());
    let Some(text) = get("cost") else {
        return (named, None);
    };
    let Some(cost) = text.trim().parse().ok().and_then(GroundCost::new) else {
        return (
            named,
            Some(format!(
                "`cost` must be a number from 1 to 1000, not `{text:.20}`"
            )),
        );
    };
    let cell = match named {
        Some(Cell::Ground(surface, _)) => Cell::Ground(surface, cost),
        Some(blocked) => blocked,
        None => Cell::costing(cost),
    };
    (Some(cell), None)
}

pub(in crate::level::format) fn ground_named(name: &str) -> Result<Cell, String> {
    let found = GROUNDS
        .iter()
        .find(|(known, ..)| known.eq_ignore_ascii_case(name.trim()));
    (found.map(|(.., cell)| *cell))
        .ok_or_else(|| unknown("ground", name, &GROUNDS.map(|(name, ..)| name)))
}

/// The value of an object's property. One that is typed as text counts as what it says.
pub(in crate::level::format) fn value_of(
    property: &PropertySpec,
    text: String,
) -> Result<Value, String> {
    let value = match property.kind {
        PropertyKind::Flag => flag(&text).map(Value::Flag),
        PropertyKind::Number(..) | PropertyKind::Channel => {
            text.trim().parse().ok().map(Value::Number)
        }
        PropertyKind::Text | PropertyKind::Choice(_) | PropertyKind::Path => None,
    };
    property.accept(value.unwrap_or(Value::Text(text)))
}

/// Sets the level's settings from the map's properties. Another game may use the same names for other
/// things, so a value that does not fit is only a warning.
pub(super) fn apply(words: Lookup, level: &mut Level, import: &mut Import) {
    type Setter = fn(&mut Level, &str) -> Result<(), String>;
    fn switch(text: &str) -> Result<bool, String> {
        flag(text).ok_or_else(|| "it must be true or false".to_owned())
    }
    fn amount(text: &str) -> Result<f64, String> {
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite() && *number >= 0.0);
        number.ok_or_else(|| "it must be a number, 0 or more".to_owned())
    }
    fn count(text: &str) -> Result<u32, String> {
        text.trim()
            .parse()
            .map_err(|_| "it must be a whole number, 0 or more".to_owned())
    }
    level.title = words("title").unwrap_or_default();
    level.tip = words("tip").unwrap_or_default();
    level.nudge = words("nudge").unwrap_or_default();
    level.theme = words("theme").unwrap_or_default().trim().to_lowercase();
    level.solution = words("solution");
    let setters: [(&str, Setter); 8] = [
        ("movement", |level, text| {
            text.parse().map(|way| level.movement = way)
        }),
        ("cut_corners", |level, text| {
            switch(text).map(|on| level.cut_corners = on)
        }),
        ("max_turns", |level, text| {
            count(text).map(|turns| level.max_turns = Some(turns))
        }),
        ("max_clicks", |level, text| {
            let clicks = count(text).ok().filter(|&clicks| clicks > 0);
            level.max_clicks = Some(clicks.ok_or("it must be a whole number, 1 or more")?);
            Ok(())
        }),
        ("radius", |level, text| {
            amount(text).map(|radius| level.radius = radius)
        }),
        ("score", |level, text| {
            text.parse().map(|score| level.score = Some(score))
        }),
        ("par", |level, text| {
            amount(text).map(|par| level.par = Some(par))
        }),
        ("par_best_known", |level, text| {
            switch(text).map(|on| level.par_best_known = on)
        }),
    ];
    for (name, set) in setters {
        if let Some(Err(cause)) = words(name).map(|text| set(level, &text)) {
            import.warn(format!("the map's `{name}` is ignored: {cause:.200}"));
        }
    }
}
