//! Lists the art that only the demo has, which no export of another game carries.

mod buildings;
mod dressing;
mod font;
mod impacts;
mod interface;
mod items;
mod logo;
mod terrain;

use std::path::Path;

use super::catalogue::{Animation, Catalogue, Spanning, Texture, share};
use super::{effects, figures, pickups};

const FOLDER: &str = "assets/game";

const TEXTURES: &[Texture] = &[
    ("steel", buildings::steel),
    ("brass", buildings::brass),
    ("window", buildings::window),
    ("window_blue", buildings::window_blue),
    ("timber", buildings::timber),
    ("slate", buildings::slate),
    ("passage", buildings::passage),
    ("portal", buildings::portal),
];

pub(super) const SPANNING: &[Spanning] = &[
    ("crag", [4, 4], terrain::crag),
    ("cave", [3, 3], terrain::cave),
    ("ice_wall", [4, 4], terrain::ice_wall),
    ("ice_glow", [2, 2], terrain::ice_glow),
    ("path", [2, 2], terrain::path),
    ("tomb", [2, 2], buildings::tomb),
    ("soot", [2, 2], buildings::soot),
];

const SPRITES: &[Animation] = &[
    ("draught", "idle", 1, |_| items::draught()),
    ("salve", "idle", 1, |_| items::salve()),
    ("firepot", "idle", 1, |_| items::firepot()),
    ("tinderbox", "idle", 1, |_| items::tinderbox()),
    ("letter", "idle", 1, |_| items::letter()),
    ("ledger", "idle", 1, |_| items::ledger()),
    ("seal", "idle", 1, |_| items::seal()),
    ("crank", "idle", 1, |_| items::crank()),
    ("coal", "idle", 1, |_| items::coal()),
    ("winch", "idle", 1, |_| items::winch(false)),
    ("winch", "on", 1, |_| items::winch(true)),
    ("shield", "idle", 1, |_| dressing::shield()),
    ("sconce", "idle", 6, |n| dressing::sconce(share(n, 6))),
    ("cobweb", "idle", 1, |_| dressing::cobweb()),
    ("book_pile", "idle", 1, |_| dressing::book_pile()),
    ("boulder", "idle", 1, |_| dressing::boulder()),
    ("sheep", "idle", 1, |_| dressing::sheep()),
    ("wound", "idle", 5, |n| effects::sprite(64, |p| impacts::wound(p, share(n, 4)))),
    ("great_blast", "idle", 8, |n| effects::sprite(224, |p| impacts::great_blast(p, share(n, 7)))),
    ("cinder", "idle", 4, |n| effects::sprite(6, |p| impacts::cinder(p, share(n, 3)))),
];

/// What only the screens show.
const INTERFACE: &[Animation] = &[
    ("logo", "idle", 1, |_| logo::logo()),
    ("crest", "idle", 8, |n| logo::crest(share(n, 8))),
    ("frame", "idle", 1, |_| interface::frame()),
    ("plaque", "idle", 1, |_| interface::plaque()),
    ("button", "idle", 1, |_| interface::button(false)),
    ("button_hot", "idle", 1, |_| interface::button(true)),
    ("slot", "idle", 1, |_| interface::slot(false)),
    ("slot_hot", "idle", 1, |_| interface::slot(true)),
    ("parchment", "idle", 1, |_| interface::parchment()),
    ("divider", "idle", 1, |_| interface::divider()),
    ("health_badge", "idle", 1, |_| interface::health_badge()),
    ("ammo_badge", "idle", 1, |_| interface::ammo_badge()),
    ("score_badge", "idle", 1, |_| pickups::coin(8.0, -0.06)),
];

const GLOWING: &[&str] = &[
    "window",
    "window_blue",
    "ice_glow",
    "draught",
    "salve",
    "firepot",
    "coal",
    "sconce",
    "wound",
    "great_blast",
    "cinder",
    "keeper",
];

/// Whether a file is one of the large pictures, which are too many bytes to keep exactly.
pub(super) fn is_grainy(file: &Path) -> bool {
    let mut large = SPANNING.iter().map(|spanning| spanning.0).chain(["keeper", "great_blast"]);
    file.starts_with(FOLDER) && large.any(|name| file.with_extension("").iter().any(|part| part == name))
}

pub(super) fn list(catalogue: &mut Catalogue) {
    let mut shelf = catalogue.shelf(FOLDER, GLOWING);
    shelf.textures(TEXTURES);
    shelf.picture("textures/balustrade", buildings::balustrade);
    shelf.picture("textures/railing", buildings::railing);
    shelf.spanning(SPANNING);
    shelf.sprites(SPRITES);
    shelf.sprites(INTERFACE);
    shelf.picture("icon.png", logo::icon);
    shelf.document("fonts/lamplighter.ttf", font::file());
    shelf.figure("keeper", figures::keeper, figures::GIANT);
    shelf.document("sprites/keeper.toml", "mirror = true\n");
    shelf.figure("villager", figures::shepherd, &[figures::IDLE]);
    shelf.figure("villager_2", figures::baker, &[figures::IDLE]);
}
