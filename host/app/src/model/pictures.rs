//! The model that draws: choosing it, and trying it.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use footlight_engine::models::{
    Connection, IMAGE_ROLE, ImageRequest, Models, NamedProfile, Server, Shape, Size, TEST_PROMPT,
    User, Workflow, providers, server_in_words,
};
use serde_json::json;

use super::asking;
use super::connections::{Details, key_in_words};
use super::find;
use crate::output;
use crate::report::{Report, table};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Choose the model that draws pictures. Asks for what you leave out, and draws nothing
    Pictures(Choice),
    /// Draw one picture to a file. A provider charges for it
    Draw(Drawing),
}

#[derive(clap::Args)]
pub struct Choice {
    /// A provider's id, such as comfyui, a1111 or openai, a connection or an address
    server: Option<String>,
    /// The model's name
    #[arg(long)]
    model: Option<String>,
    /// Such as 1024x1024 or 2K, from `footlight model list --pictures` [default: the model's usual one]
    #[arg(long)]
    size: Option<Size>,
    /// For ComfyUI: a workflow from Export (API), with %prompt% in it
    #[arg(long, value_name = "FILE")]
    workflow: Option<PathBuf>,
    /// Draw no pictures from now on
    #[arg(long, conflicts_with_all = ["server", "model", "size", "workflow"])]
    off: bool,
    #[command(flatten)]
    details: Details,
}

#[derive(clap::Args)]
pub struct Drawing {
    /// What to draw
    #[arg(default_value = TEST_PROMPT)]
    prompt: String,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// square, landscape or portrait
    #[arg(long, default_value = "square")]
    shape: Shape,
    /// What to keep out of it, for the back ends that take that
    #[arg(long, value_name = "TEXT")]
    negative: Option<String>,
    /// [default: a fresh one]
    #[arg(long)]
    seed: Option<u32>,
    /// [default: the image role's]
    #[arg(long)]
    profile: Option<String>,
}

pub async fn run(models: Models<'_>, command: Command) -> anyhow::Result<Report> {
    match command {
        Command::Pictures(choice) if choice.off => turn_off(models).await,
        Command::Pictures(choice) => choose(models, choice).await,
        Command::Draw(drawing) => draw(models, drawing).await,
    }
}

async fn turn_off(models: Models<'_>) -> anyhow::Result<Report> {
    let change = models.change(|settings| {
        settings.bind(User::Role(IMAGE_ROLE.to_owned()), None);
        Ok(())
    });
    change.await?;
    let words = "No model draws pictures now.";
    Ok(Report::new(words, json!({ "profile": null })))
}

async fn choose(models: Models<'_>, choice: Choice) -> anyhow::Result<Report> {
    let details = &choice.details;
    let server = choice.server.clone().map_or_else(ask_for_server, Ok)?;
    let connection = details.connection(models, &server)?;
    connection.check_draws()?;
    if choice.workflow.is_some() && !connection.takes_workflow() {
        bail!("Only ComfyUI takes a workflow. Leave --workflow out.");
    }
    let here = Server::At(connection.clone());
    let before = models
        .route(IMAGE_ROLE, None)
        .filter(|it| it.server == here);
    let before = before
        .map(|route| route.profile)
        .or_else(|| models.settings().drew_on(&connection).cloned())
        .unwrap_or_default();
    let workflow = choice.workflow.as_deref().map(Workflow::read).transpose()?;
    let workflow = workflow.or(before.pictures.workflow.clone());
    let key = details.key(models, &connection)?;
    let key = key.as_deref();
    let model = match choice.model {
        None if workflow.as_ref().is_none_or(Workflow::takes_model) => {
            choose_model(models, &connection, key).await?
        }
        named => named,
    };
    // A price and a size belong to their model.
    let mut profile = Some(before)
        .filter(|it| it.model == model)
        .unwrap_or_default();
    profile.model = model.clone();
    profile.pictures.workflow = workflow;
    profile.pictures.size = choice.size.or(profile.pictures.size);

    let (name, own) = (details.name(&connection), connection.clone());
    let change = models.change_with_key(key.map(|key| (&connection, key)), move |settings| {
        let connection = settings.add_connection(&name, own);
        settings.draw_with(NamedProfile {
            connection,
            profile,
        });
        Ok(())
    });
    change.await?;
    let settings = models.settings();
    let profile = settings.roles.get(IMAGE_ROLE).map_or("", String::as_str);
    let words = format!(
        "{} now draws the pictures, as the profile {profile:?}.{}\n`footlight model draw -o \
         test.png` tries it.",
        artist(model.as_deref(), &here),
        key_in_words(models, key.is_some()).await?
    );
    Ok(Report::new(
        words,
        json!({ "profile": profile, "model": model }),
    ))
}

fn ask_for_server() -> anyhow::Result<String> {
    let drawing = Vec::from_iter(providers().iter().filter(|provider| provider.draws()));
    let choices = Vec::from_iter(drawing.iter().map(|it| (it.id.clone(), it.address.clone())));
    let otherwise = "Say where the model is, with an address or one of";
    let index = asking::pick("What should draw your pictures?", &choices, None, otherwise)?;
    Ok(drawing[index].id.clone())
}

async fn choose_model(
    models: Models<'_>,
    connection: &Connection,
    key: Option<&str>,
) -> anyhow::Result<Option<String>> {
    let mut listed = models.list_picture_models(connection, key).await?;
    let index = match &listed[..] {
        [] if io::stdin().is_terminal() => {
            let name = asking::line("The server lists no models. The model's name, if any: ")?;
            return Ok(Some(name).filter(|name| !name.is_empty()));
        }
        [] => bail!("The server lists no models that draw. Add --model and a name."),
        [_] => 0,
        several => {
            let choices = Vec::from_iter(several.iter().map(|it| (it.id.clone(), String::new())));
            asking::pick("Which model?", &choices, None, "Add --model and one of")?
        }
    };
    Ok(Some(listed.swap_remove(index).id))
}

pub async fn list(models: Models<'_>, connection: &Connection) -> anyhow::Result<Report> {
    let listed = models.list_picture_models(connection, None).await?;
    let rows = Vec::from_iter(listed.iter().map(|model| {
        let sizes = connection.picture_sizes(&model.id, &listed);
        (&model.id, Vec::from_iter(sizes.iter().map(Size::to_string)))
    }));
    let json = rows
        .iter()
        .map(|(id, sizes)| json!({ "id": id, "sizes": sizes }));
    let words = match rows.is_empty() {
        true => "The server lists no models that draw.".to_owned(),
        false => table(
            "",
            rows.iter()
                .map(|(id, sizes)| [(*id).clone(), sizes.join(", ")]),
        ),
    };
    Ok(Report::new(words, json.collect()))
}

fn artist(model: Option<&str>, server: &Server) -> String {
    let model = model.filter(|name| !name.is_empty()).unwrap_or("The model");
    format!("{model} on {}", server_in_words(server))
}

async fn draw(models: Models<'_>, drawing: Drawing) -> anyhow::Result<Report> {
    let settings = models.settings();
    let named = (drawing.profile.as_deref()).map(|name| find("profile", &settings.profiles, name));
    let named = named
        .transpose()?
        .and_then(|(_, it)| settings.route_of(&it));
    let route = named.map_or_else(|| models.picture_route(), Ok)?;
    let (file, shown) = (&drawing.output, drawing.output.display().to_string());
    // Found out before the picture is paid for.
    if file.is_dir() || !Path::new(".").join(file).parent().is_some_and(Path::is_dir) {
        bail!("{shown} cannot be written. Name a file in a folder that exists.");
    }
    let request = ImageRequest {
        prompt: drawing.prompt,
        negative: drawing.negative,
        shape: drawing.shape,
        seed: drawing.seed,
        references: Vec::new(),
    };
    output::note("Drawing…");
    let drawn = models.test_drawing(&route, None, &request).await?;
    let (picture, seconds) = (&drawn.picture, drawn.time.as_secs_f64());
    fs::write(file, &picture.bytes).with_context(|| format!("{shown} could not be written"))?;
    let words = format!(
        "{} drew {shown} in {seconds:.1} s: a {} of {} by {} pixels.",
        artist(Some(&drawn.model), &route.server),
        picture.extension.to_uppercase(),
        picture.width,
        picture.height,
    );
    let json = json!({
        "file": shown, "model": drawn.model, "format": picture.extension,
        "width": picture.width, "height": picture.height, "seconds": seconds,
    });
    Ok(Report::new(words, json))
}
