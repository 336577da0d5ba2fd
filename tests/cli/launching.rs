//! What a shell and a file manager ask of the command.

use footlight_tests::Rig;

use crate::run;

#[tokio::test]
async fn each_shell_gets_its_completions_without_a_library() {
    let rig = Rig::new().await;
    let not_a_folder = rig.write("plain", "");
    for (shell, start) in [
        ("bash", "complete -F _footlight"),
        ("zsh", "#compdef footlight"),
        ("fish", "complete -c footlight"),
        ("powershell", "Register-ArgumentCompleter"),
    ] {
        let mut command = crate::footlight(&rig, &["completions", shell]);
        command.env("FOOTLIGHT_HOME", &not_a_folder);
        let script = crate::finish(command, "").await;
        assert_eq!((script.status, script.error.as_str()), (0, ""));
        for words in [start, "plugin", "whole-word"] {
            assert!(script.out.contains(words), "{shell} lacks {words}");
        }
    }
    let unknown = run(&rig, &["completions", "csh"], "").await;
    assert_eq!(unknown.status, 2);
    assert!(unknown.error.contains("zsh"), "{}", unknown.error);
}

/// Only here does a command with no variables have no display.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_file_in_place_of_a_command_goes_to_the_window() {
    let rig = Rig::new().await;
    for name in ["the ferry.footlight", "no-ending"] {
        let file = rig.write(name, "");
        let finished = run(&rig, &[file.to_str().unwrap()], "").await;
        assert_eq!(finished.status, 1);
        let error = finished.error;
        assert!(error.contains("The window could not open"), "{error}");
        assert!(error.contains("footlight import"), "{error}");
    }
}

#[tokio::test]
async fn a_missing_file_is_named_and_a_mistyped_command_is_still_corrected() {
    let rig = Rig::new().await;
    let missing = run(&rig, &["gone.footlight"], "").await;
    assert_eq!(missing.status, 1);
    let error = missing.error;
    assert!(error.contains("gone.footlight is not a file"), "{error}");

    // Tests run in a folder that has one called `src`.
    for (word, words) in [("paly", "'play'"), ("src", "unrecognized subcommand")] {
        let mistyped = run(&rig, &[word], "").await;
        assert_eq!(mistyped.status, 2);
        assert!(mistyped.error.contains(words), "{}", mistyped.error);
    }
}
