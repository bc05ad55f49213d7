//! Keeps a link to the map in the address bar, and opens the links that arrive there.

use bevy::prelude::*;

use super::{js, link::Link};
use crate::{
    ecs::{HexfieldSystems, WorldMap},
    editor::{
        Action, Document, Notices, Replacement, Start,
        host::{Delivery, Host},
    },
    generate::Recipe,
    map::{Changes, Map, Revision},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Address>()
        .add_systems(PreStartup, open_first_link)
        .add_systems(PreUpdate, open_later_link)
        .add_systems(Update, (keep_current, copy).chain().in_set(HexfieldSystems::Present));
}

#[derive(Resource, Default)]
struct Address {
    /// `None` for a map that is in a file, or that no generator made.
    link: Option<Link>,
    /// The state of the map that `link` speaks of.
    judged: Revision,
}

fn take_link(notices: &mut Notices) -> Option<Link> {
    let link = Link::read(&js::take_link()?);
    notices.check(link.map_err(|cause| format!("The link was not opened: {cause}")))
}

fn open_first_link(mut start: ResMut<Start>, mut notices: ResMut<Notices>) {
    if let Some(link) = take_link(&mut notices)
        && !js::resumes_work()
    {
        (start.map, start.recipe) = (Some(link.map()), Some(link.recipe));
    }
}

fn open_later_link(mut notices: ResMut<Notices>, mut host: ResMut<Host>) {
    if let Some(link) = take_link(&mut notices) {
        host.spawn("Generating", async move {
            let made = Replacement::Generated(Box::new(link.map()), Box::new(link.recipe));
            Delivery::Act(Action::Replace(made))
        });
    }
}

fn keep_current(mut address: ResMut<Address>, map: Res<WorldMap>, document: Res<Document>) {
    let before = std::mem::replace(&mut address.judged, map.revision());
    if map.changes_since(before) != Changes::Everything {
        return;
    }
    let as_opened = document.source().is_some() && !map.history().can_undo();
    let link = Recipe::of(&map).filter(|_| !as_opened).map(|recipe| Link::new(recipe, &map));
    if link != address.link {
        js::show_link(&link.as_ref().map(Link::write).unwrap_or_default());
        address.link = link;
    }
}

fn copy(
    mut deliveries: MessageReader<Delivery>,
    mut host: ResMut<Host>,
    mut notices: ResMut<Notices>,
    address: Res<Address>,
    map: Res<WorldMap>,
) {
    if deliveries.read().filter(|delivery| matches!(delivery, Delivery::CopyLink)).count() == 0 {
        return;
    }
    let Some(link) = address.link.clone() else {
        return notices
            .inform("Only a generated map has a link. To share this one, send its file.");
    };
    let (copied, map) = (js::outcome(js::copy_link()), Map::clone(&map));
    host.spawn("Copying", async move {
        if copied.await.is_err() {
            return Delivery::Failed("The clipboard is closed. Copy the link from the address bar.".into());
        }
        let linked = link.map();
        let news = if linked == map {
            "Link copied."
        } else {
            "Link copied. It opens the generated map without your edits; to share those, save the map."
        };
        Delivery::Done(news.into())
    });
}
