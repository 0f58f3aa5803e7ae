//! Gathers coloured, textured triangles into one mesh.

use bevy::{mesh::PrimitiveTopology, prelude::*};

use crate::{nav::Point, view::world};

/// A corner of a triangle: its place, where that is in the texture, and its colour.
pub(super) type Vertex = (Point, Vec2, Color);

#[derive(Default)]
pub(super) struct Triangles(Vec<Vertex>);

impl Triangles {
    pub fn add(&mut self, corners: [Vertex; 3]) {
        self.0.extend(corners);
    }

    /// Four corners in order round the edge.
    pub fn add_quad(&mut self, corners: [Vertex; 4]) {
        self.0
            .extend([0, 1, 2, 0, 2, 3].map(|index| corners[index]));
    }

    /// Spawns them as a child of `parent`, unless there are none.
    pub fn spawn(
        self,
        material: Handle<ColorMaterial>,
        z: f32,
        parent: Entity,
        meshes: &mut Assets<Mesh>,
        commands: &mut Commands,
    ) -> Option<Entity> {
        if self.0.is_empty() {
            return None;
        }
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, default())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_POSITION,
                self.0
                    .iter()
                    .map(|vertex| world(vertex.0).extend(0.0))
                    .collect::<Vec<_>>(),
            )
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_UV_0,
                self.0.iter().map(|vertex| vertex.1).collect::<Vec<_>>(),
            )
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_COLOR,
                self.0
                    .iter()
                    .map(|vertex| vertex.2.to_linear().to_f32_array())
                    .collect::<Vec<_>>(),
            );
        let drawn = commands.spawn((
            Mesh2d(meshes.add(mesh)),
            MeshMaterial2d(material),
            Transform::from_xyz(0.0, 0.0, z),
            ChildOf(parent),
        ));
        Some(drawn.id())
    }
}
