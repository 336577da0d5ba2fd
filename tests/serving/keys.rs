//! The key store, looking for servers, and spending in words.

use footlight_engine::Environment;
use footlight_engine::models::{
    Connection, KeyPlace, ModelSettings, Profile, STORY_ROLE, Server, Spending, SpendingWords,
    dollars, server_in_words,
};
use footlight_store::Store;
use footlight_tests::Rig;

use crate::routing::change;

const KEY: &str = "sk-planted-51d0";

async fn with_saved_key() -> Rig {
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    rig.library = rig.reopen().await;
    rig.save_model(&rig.server.url, Profile::default(), Some(KEY))
        .await;
    rig
}

#[tokio::test]
async fn a_key_that_is_lost_or_damaged_is_an_error_and_no_call_goes_without_it() {
    let rig = with_saved_key().await;
    let (models, file) = (rig.library.models(), rig.home().join("keys.json"));
    assert_eq!(
        models.key_place().await.unwrap(),
        KeyPlace::File(file.clone())
    );
    let route = models.route(STORY_ROLE, None).unwrap();

    std::fs::write(&file, format!("{KEY:?}")).unwrap();
    let damaged = models.test(&route, None).await.unwrap_err().to_string();
    assert!(
        damaged.contains("damaged") && !damaged.contains(KEY),
        "{damaged}"
    );
    std::fs::remove_file(&file).unwrap();
    let lost = models.test(&route, None).await.unwrap_err().to_string();
    assert!(lost.contains("Enter it again"), "{lost}");
    assert!(rig.server.requests().is_empty());

    rig.save_model(&rig.server.url, Profile::default(), Some(KEY))
        .await;
    models.test(&route, None).await.unwrap();
}

#[tokio::test]
async fn a_key_in_a_path_is_neither_shown_nor_newly_saved() {
    let rig = Rig::new().await;
    let at = |part: &str| Connection::at(&format!("{}/{part}/v1", rig.server.url));
    let add = |connection: Connection| {
        change(&rig, move |settings| {
            settings.add_connection("Gateway", connection);
        })
    };
    let shown = server_in_words(&Server::At(at(KEY)));
    assert!(shown.ends_with("/[key]/v1"), "{shown}");
    let refused = add(at(KEY)).await.unwrap_err().to_string();
    assert!(refused.contains("looks like a key") && !refused.contains(KEY));

    let mut earlier = ModelSettings::default();
    earlier.add_connection("Earlier", at(KEY));
    let store = Store::open(&rig.home().join("library.db")).await.unwrap();
    store.set_setting("models", &earlier).await.unwrap();
    let account = "0123456789abcdef0123456789abcdef";
    add(at(account)).await.unwrap();
    let settings = rig.library.models().settings();
    assert_eq!(settings.connections["Earlier"], at(KEY));
}

#[tokio::test]
async fn only_model_servers_are_found_and_no_key_is_read_for_them() {
    let rig = with_saved_key().await;
    // Reading this would fail.
    rig.write("home/keys.json", "damaged");
    let places = [format!("{}/none", rig.server.url), rig.server.url.clone()];
    let places = places.map(|address| Connection::at(&address));
    let found = rig.library.models().nearby(&places).await;
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].connection, places[1]);
    assert_eq!(found[0].models.as_ref().unwrap()[0].id, "scripted");
}

#[test]
fn spending_says_what_is_estimated_and_what_has_no_price() {
    let mut spending = Spending {
        calls: 3,
        sent: 1_012_000,
        cached: 1_011_999,
        received: 410,
        cost: Some(0.0123),
        unpriced: 2,
        estimated: 1,
    };
    assert_eq!(
        SpendingWords::of(&spending).to_string(),
        "3 calls · 1,012,000 tokens in, 410 out, partly estimated · 99% cached · \
         $0.0123 and 2 calls with no price known"
    );
    (spending.cost, spending.unpriced) = (None, 3);
    assert_eq!(SpendingWords::of(&spending).cost, "no price known");
    assert_eq!(
        [0.0, 0.00002, 12.5].map(dollars),
        ["$0.00", "under $0.0001", "$12.50"]
    );
}
