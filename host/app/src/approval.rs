//! Asking the player whether a plugin may run.

use footlight_engine::content::World;
use footlight_engine::{Library, Offer};

use crate::output;

/// Says what the plugin may do, and returns whether the player agrees. `yes` answers for them.
pub fn ask(offer: &Offer, yes: bool) -> anyhow::Result<bool> {
    if offer.is_approved {
        return Ok(true);
    }
    let manifest = &offer.plugin.manifest;
    output::warn(&format!("{} {} may:", manifest.name, manifest.version));
    for ability in &offer.abilities {
        let mark = if ability.is_new { " (new)" } else { "" };
        output::warn(&format!("  {}{mark}", ability.words));
    }
    offer
        .remarks()
        .iter()
        .for_each(|remark| output::note(remark));
    if yes || !output::is_interactive() {
        return Ok(yes);
    }
    output::confirm("Allow this?")
}

/// Installs those of a world's own plugins that the player agrees to.
pub async fn ask_for_world(library: &Library, world: &World, yes: bool) -> anyhow::Result<()> {
    for offer in library.offers_of(world)? {
        if ask(&offer, yes)? {
            library.accept(&offer).await?;
        }
    }
    Ok(())
}
