//! The built-in model on a real llama-server. `scripts/test` provides it and the model.

use std::path::PathBuf;
use std::{env, fs};

use footlight_engine::Environment;
use footlight_tests::Rig;

fn provided(name: &str) -> PathBuf {
    let path = env::var_os(name).unwrap_or_else(|| panic!("scripts/test sets {name}"));
    path.into()
}

async fn newcomer() -> Rig {
    let mut rig = Rig::new().await;
    rig.environment = Environment::default();
    rig.environment.built_in.llama_server = Some(provided("FOOTLIGHT_TEST_LLAMA_SERVER"));
    rig.library = rig.reopen().await;
    rig
}

#[tokio::test]
#[ignore = "needs llama-server and a model; scripts/test runs it"]
async fn a_real_model_answers_with_the_context_that_it_has() {
    let rig = newcomer().await;
    let models = rig.library.models();
    let model = provided("FOOTLIGHT_TEST_MODEL");
    assert!(models.add_local_file(&model).await.unwrap().for_trying);
    let mut route = models.route("story", None).unwrap();
    // It is then started with more than it can take.
    route.profile.prompt_limit = None;
    let tested = models.test(&route, None).await.unwrap();
    assert_eq!(tested.resolved.context, 8192);
    assert!(!tested.resolved.context_assumed);
    rig.library.close().await;
}

#[tokio::test]
#[ignore = "needs llama-server and a model; scripts/test runs it"]
async fn a_file_that_was_cut_short_is_called_damaged() {
    let rig = newcomer().await;
    let whole = fs::read(provided("FOOTLIGHT_TEST_MODEL")).unwrap();
    rig.write("home/models/cut.gguf", &whole[..5_000_000]);
    let error = rig.library.models().story_model().await.unwrap_err();
    assert!(error.to_string().contains("may be damaged"), "{error}");
}
