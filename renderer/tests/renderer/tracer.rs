//! A plain ray tracer in floating point, which shares nothing with the renderers. It knows no grid: it turns a scene into
//! convex solids, and tries every one for each ray.

use embercast_scene::{Cell, Decal, Fit, ONE, Placing, Prism, Scene, Shape, TextureId};
use gameplay_api::Angle;
use glam::{DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};

const ENDLESS: f64 = 1000.0;

/// What a ray sees: a texture, and the place in it if that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seen {
    pub(crate) texture: TextureId,
    pub(crate) uv: Option<DVec2>,
}

/// The points for which `normal · point <= limit`, and how its boundary looks.
#[derive(Clone, Copy)]
struct Face {
    normal: DVec3,
    limit: f64,
    texture: TextureId,
    /// Where the texture starts, and how fast its two coordinates grow.
    laid: Option<[DVec3; 3]>,
}

pub(crate) struct Tracer<'a> {
    scene: &'a Scene,
    solids: Vec<Vec<Face>>,
    /// Walls that are higher than this show the sky.
    skyline: f64,
}

fn cells(length: i32) -> f64 {
    f64::from(length) / f64::from(ONE)
}

fn flat(point: IVec2) -> DVec2 {
    point.as_dvec2() / f64::from(ONE)
}

fn place(point: IVec3) -> DVec3 {
    point.as_dvec3() / f64::from(ONE)
}

fn height(steps: impl Into<f64>) -> f64 {
    steps.into() / 1024.0
}

fn heading(angle: Angle) -> DVec2 {
    DVec2::from_angle(f64::from(angle.0) / 65536.0 * std::f64::consts::TAU)
}

impl<'a> Tracer<'a> {
    /// The scene has a wall all round it. Its cells are open, walls or holes, and all that have sky are as high.
    pub(crate) fn new(scene: &'a Scene) -> Self {
        let skyline = scene.cells.iter().find(|cell| cell.sky).map_or(ENDLESS, |cell| height(cell.high));
        let mut tracer = Self { scene, solids: Vec::new(), skyline };
        let area = scene.size.element_product() as usize;
        for index in 0..area {
            let corner =
                DVec2::new((index % scene.size.x as usize) as f64, (index / scene.size.x as usize) as f64);
            tracer.add_column(corner, &scene.cells[index..].iter().step_by(area).collect::<Vec<_>>());
        }
        scene.prisms.iter().chain(&scene.moving_prisms).for_each(|prism| tracer.add_prism(prism));
        tracer
    }

    fn tiled(&self, normal: DVec3, through: DVec3, texture: TextureId) -> Face {
        let span = self.scene.art.spans.get(&texture).map_or(DVec2::ONE, |cells| cells.as_dvec2());
        let (across, down) =
            if normal.z == 0.0 { (-normal.xy().perp().extend(0.0), -DVec3::Z) } else { (DVec3::X, DVec3::Y) };
        Face {
            normal,
            limit: normal.dot(through),
            texture,
            laid: Some([DVec3::ZERO, across / span.x, down / span.y]),
        }
    }

    fn add_block(&mut self, corner: DVec2, cell: &Cell, usual: TextureId, caps: [Face; 2]) {
        let side = |(way, own): (DVec2, TextureId)| {
            let texture = if own == TextureId::NONE { usual } else { own };
            self.tiled(way.extend(0.0), (corner + 0.5 + way / 2.0).extend(0.0), texture)
        };
        let sides = [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].into_iter().zip(cell.faces).map(side);
        self.solids.push(sides.chain(caps).collect());
    }

    fn add_column(&mut self, corner: DVec2, stack: &[&Cell]) {
        for (storey, cell) in stack.iter().enumerate().filter(|(_, cell)| cell.shape != Shape::Hole) {
            let holes = stack[storey + 1..].iter().take_while(|cell| cell.shape == Shape::Hole).count();
            let roof = stack[storey + holes];
            let above = stack.get(storey + holes + 1);
            let start = if storey == 0 { -ENDLESS } else { height(cell.underside) };
            let end = above.map_or(ENDLESS, |above| height(above.underside));
            let bottom = self.tiled(-DVec3::Z, DVec3::Z * start, cell.side);
            let top = self.tiled(DVec3::Z, DVec3::Z * end, cell.side);
            if cell.shape == Shape::Wall {
                self.add_block(corner, cell, cell.face, [bottom, top]);
                continue;
            }
            let uphill = cell.uphill.step().as_dvec2();
            let foot = (corner + 0.5 - uphill / 2.0).extend(height(cell.low));
            let floor = self.tiled((-uphill * height(cell.rise)).extend(1.0), foot, cell.floor);
            self.add_block(corner, cell, cell.side, [bottom, floor]);
            let (ceiling, texture) = match (roof.sky, above) {
                (true, None) => continue,
                (true, Some(above)) => (end, above.side),
                (false, _) => (height(roof.high).min(end), roof.ceiling),
            };
            // It is a hair under the next storey, so that it is met before that one's own bottom.
            self.add_block(
                corner,
                cell,
                cell.side,
                [self.tiled(-DVec3::Z, DVec3::Z * (ceiling - 1e-6), texture), top],
            );
        }
    }

    fn add_prism(&mut self, prism: &Prism) {
        let corners: Vec<DVec2> = prism.corners.iter().map(|corner| flat(corner.at)).collect();
        let count = corners.len();
        let middle = corners.iter().sum::<DVec2>() / count as f64;
        let (bottom, top) = (cells(prism.bottom), cells(prism.top));
        let mut faces = Vec::new();
        for (index, corner) in prism.corners.iter().enumerate() {
            let (from, to) = (corners[index], corners[(index + 1) % count]);
            let way = (to - from).normalize();
            let (normal, left, right) = if way.perp().dot(from - middle) > 0.0 {
                (way.perp(), from, to)
            } else {
                (-way.perp(), to, from)
            };
            let mut face = self.tiled(normal.extend(0.0), from.extend(0.0), corner.texture);
            if let Fit::Stretched { height } = prism.fit {
                let (first, last) = if corner.mirrored { (right, left) } else { (left, right) };
                let across = (last - first) / (last - first).length_squared();
                face.laid = Some([
                    first.extend(bottom + cells(height)),
                    across.extend(0.0),
                    -DVec3::Z / cells(height),
                ]);
            } else if count > 4 {
                face.laid = None;
            }
            faces.push(face);
        }
        for (normal, level) in [(DVec3::Z, top), (-DVec3::Z, bottom)] {
            let mut cap = self.tiled(normal, DVec3::Z * level, prism.cap);
            if prism.fit != Fit::Tiled {
                let inverse =
                    glam::DMat2::from_cols(corners[1] - corners[0], corners[count - 1] - corners[0])
                        .inverse();
                cap.laid =
                    Some([corners[0].extend(0.0), inverse.row(0).extend(0.0), inverse.row(1).extend(0.0)]);
            }
            faces.push(cap);
        }
        self.solids.push(faces);
    }

    pub(crate) fn is_solid(&self, point: IVec3) -> bool {
        let holds =
            |faces: &Vec<Face>| faces.iter().all(|face| face.normal.dot(place(point)) < face.limit + 0.2);
        self.solids.iter().any(holds)
    }

    /// What shows at a point of a picture, in pixels from its top left corner.
    pub(crate) fn seen(&self, pixel: DVec2, size: DVec2) -> Seen {
        let camera = &self.scene.camera;
        let eye = place(camera.at);
        let forward = heading(camera.facing);
        let focal = size.y / 2.0 / heading(Angle(camera.field_of_view.0 / 2)).to_angle().tan();
        let tangent = (pixel - size / 2.0) / focal;
        let direction = (forward + forward.perp() * tangent.x).extend(cells(camera.pitch) - tangent.y);
        let mut depth = ENDLESS;
        let mut seen = Seen { texture: self.scene.sky, uv: None };
        let nearest = self
            .solids
            .iter()
            .filter_map(|faces| entry(faces, eye, direction))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((at, face)) = nearest.filter(|(at, _)| eye.z + direction.z * at <= self.skyline + 1e-5) {
            let point = eye + direction * at;
            let uv = face.laid.map(|[origin, across, down]| {
                DVec2::new(across.dot(point - origin), down.dot(point - origin))
            });
            let decal =
                self.scene.decals.iter().rev().find_map(|decal| on_decal(decal, point, face.normal, eye));
            seen = decal.unwrap_or(Seen { texture: face.texture, uv });
        }
        depth = nearest.map_or(depth, |(at, _)| at);
        for sprite in &self.scene.sprites {
            let at = (place(sprite.at) - eye).xy().dot(forward);
            let offset = eye + direction * at - place(sprite.at);
            let uv = DVec2::new(offset.xy().dot(forward.perp()), -offset.z) / flat(sprite.size)
                + DVec2::new(0.5, 1.0);
            if at > 1.0 / 64.0 && at < depth && uv.min_element() > 0.0 && uv.max_element() < 1.0 {
                depth = at;
                seen = Seen { texture: sprite.texture, uv: Some(uv) };
            }
        }
        seen
    }
}

/// Where a ray comes into a solid, and by which face.
fn entry(faces: &[Face], eye: DVec3, direction: DVec3) -> Option<(f64, &Face)> {
    let mut first = (0.0, None);
    let mut last = ENDLESS;
    for face in faces {
        let rate = face.normal.dot(direction);
        let at = (face.limit - face.normal.dot(eye)) / rate;
        if rate < 0.0 && at > first.0 {
            first = (at, Some(face));
        } else if rate >= 0.0 {
            last = last.min(at);
        }
        if first.0 > last {
            return None;
        }
    }
    Some((first.0, first.1?))
}

fn on_decal(decal: &Decal, point: DVec3, normal: DVec3, eye: DVec3) -> Option<Seen> {
    let offset = point - place(decal.at);
    let (outward, across, down, lies) = match decal.placing {
        Placing::Wall(way) => {
            let outward = heading(way).extend(0.0);
            (
                outward,
                -heading(way).perp(),
                -DVec3::Z,
                normal.z == 0.0 && outward.dot(eye - place(decal.at)) > 0.0,
            )
        }
        Placing::Floor(way) => (DVec3::Z, heading(way).perp(), -heading(way).extend(0.0), normal == DVec3::Z),
        Placing::Ceiling(way) => {
            (DVec3::Z, -heading(way).perp(), -heading(way).extend(0.0), normal == -DVec3::Z)
        }
        Placing::Shadow => return None,
    };
    let uv = DVec2::new(offset.xy().dot(across), offset.dot(down)) / flat(decal.size) + 0.5;
    // The engine leaves out the very rim of one that lies level.
    let rim = outward.z / 256.0;
    let shows = lies
        && offset.dot(outward).abs() <= cells(Decal::REACH)
        && uv.min_element() > rim
        && uv.max_element() < 1.0 - rim;
    shows.then_some(Seen { texture: decal.texture, uv: Some(uv) })
}
