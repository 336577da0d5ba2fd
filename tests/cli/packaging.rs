//! `scripts/package`. It is given `echo` to pack, since a real build takes minutes to compress.

use std::fs;
use std::path::Path;
use std::process::Command;

use footlight_tests::Rig;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {error}");
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
#[ignore = "needs Python and binutils"]
async fn each_package_has_the_desktops_files_and_everyones_licence() {
    let rig = Rig::new().await;
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/package");
    let mut script = Command::new(script);
    script.env("FOOTLIGHT_BINARY", "/bin/echo");
    let packages = output(script.arg(rig.home().join("packages")));
    assert!(packages.contains(".tar.gz"), "{packages}");

    for (index, package) in packages.lines().enumerate() {
        let root = rig.home().join(index.to_string());
        let prefix = root.join("usr");
        fs::create_dir_all(&prefix).unwrap();
        let zsh = if package.ends_with(".deb") {
            output(Command::new("dpkg-deb").args(["-x", package]).arg(&root));
            let needs = output(Command::new("dpkg-deb").args(["-f", package, "Depends"]));
            assert!(needs.contains("libc6 (>=") && needs.contains("libxkbcommon-x11-0"));
            "share/zsh/vendor-completions/_footlight"
        } else {
            let unpack = ["--strip-components=1", "-xf", package, "-C"];
            output(Command::new("tar").args(unpack).arg(&prefix));
            "share/zsh/site-functions/_footlight"
        };
        let mut program = Command::new(prefix.join("bin/footlight"));
        assert_eq!(output(program.arg("runs")), "runs\n");

        let read = |path: &str| fs::read_to_string(prefix.join(path)).unwrap();
        assert_eq!(read(zsh), "completions zsh\n");
        assert!(read("share/icons/hicolor/scalable/apps/footlight.svg").contains("<svg"));
        let entry = read("share/applications/footlight.desktop");
        let kinds = entry.lines().find_map(|it| it.strip_prefix("MimeType="));
        let known = read("share/mime/packages/footlight.xml");
        for kind in kinds.unwrap().split_terminator(';') {
            assert!(known.contains(&format!("type=\"{kind}\"")), "{kind}");
        }

        let licences = read("share/doc/footlight/THIRD-PARTY-LICENSES.txt");
        // Of the host, of a plugin alone, published without its licence, and not crates at all.
        for words in [
            "\nwasmtime ",
            "\nstop-words ",
            "\nharper-core ",
            "Slint Royalty-free Desktop, Mobile, and Web Applications License",
            "SIL OPEN FONT LICENSE",
            "Lucide Icons and Contributors",
        ] {
            assert!(licences.contains(words), "{words:?} is not in {package}");
        }
        assert!(!licences.contains("\nproptest "), "only tests use it");
    }
}
