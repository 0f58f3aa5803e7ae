//! Custom properties, and the defaults that a Tiled project gives each class. Names are read in any
//! letter case.

use std::path::Path;

use ::tiled::{Properties, PropertyValue};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::json::property_text;
use crate::{level::format::import::Import, platform::files};

pub(super) fn find<'a>(properties: &'a Properties, name: &str) -> Option<&'a PropertyValue> {
    let named = properties
        .iter()
        .filter(|(key, _)| key.trim().eq_ignore_ascii_case(name));
    // The order of a hash map must not choose between `Cost` and `cost`.
    named.max_by_key(|(key, _)| *key).map(|(_, value)| value)
}

pub(super) fn text(value: &PropertyValue) -> String {
    match value {
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        PropertyValue::BoolValue(flag) => flag.to_string(),
        PropertyValue::IntValue(number) => number.to_string(),
        PropertyValue::FloatValue(number) => number.to_string(),
        _ => String::new(),
    }
}

/// Each class's members, with their defaults.
#[derive(Default)]
pub(super) struct Classes(FxHashMap<String, Properties>);

impl Classes {
    /// Those of the `.tiled-project` in the map's folder, or else in the nearest one above it.
    pub(super) fn of_project(map: &Path, import: &mut Import) -> Self {
        let is_project = |path: &std::path::PathBuf| {
            path.extension()
                .is_some_and(|ending| ending == "tiled-project")
        };
        let project = (files::absolute(map).ancestors().skip(1)).find_map(|folder| {
            files::list(folder)
                .ok()?
                .into_iter()
                .filter(is_project)
                .min()
        });
        let Some(path) = project else {
            return Self::default();
        };
        let source = import.open("project", &path);
        let project =
            source.and_then(|source| source.map_or(Ok(Value::Null), |source| import.json(&source)));
        let project = project.unwrap_or_else(|problem| {
            import.warn(format!(
                "the classes of {} are ignored: {}",
                path.display(),
                problem.message()
            ));
            Value::Null
        });
        let member = |member: &Value| {
            let value = PropertyValue::StringValue(property_text(&member["value"])?);
            // A path is an object's id, which no class can give.
            Some((
                member["name"]
                    .as_str()
                    .filter(|_| member["type"] != "object")?
                    .to_owned(),
                value,
            ))
        };
        let class = |class: &Value| {
            let members = class["members"].as_array()?.iter().filter_map(member);
            Some((class["name"].as_str()?.to_owned(), members.collect()))
        };
        Self(
            project["propertyTypes"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(class)
                .collect(),
        )
    }

    /// The property `name` from the first of `own` that sets it, or else from `class`.
    pub(super) fn find<'a>(
        &'a self,
        own: &[&'a Properties],
        class: &str,
        name: &str,
    ) -> Option<&'a PropertyValue> {
        (own.iter().copied().chain(self.0.get(class))).find_map(|properties| find(properties, name))
    }

    /// The same for any name, as text.
    pub(super) fn lookup<'a>(
        &'a self,
        own: &'a [&'a Properties],
        class: &'a str,
    ) -> impl Fn(&str) -> Option<String> {
        move |name| self.find(own, class, name).map(text)
    }
}
