//! A compiler's words, for those who did not see the build.

use footlight_toolchain::BuildError;

#[test]
fn lines_that_point_at_a_column_are_left_out_and_their_labels_kept() {
    let output = "   Compiling tides v0.0.0
error[E0425]: cannot find function `sett`
  --> src/lib.rs:16:11
   |
16 |     data::sett(key)
   |           ^^^^ not found in `data`
   |     ----
    ~~~^^^
";
    let (output, shown) = (output.to_owned(), true);
    assert_eq!(
        BuildError::Compile { output, shown }.in_words(),
        "It did not compile.
error[E0425]: cannot find function `sett`
  --> src/lib.rs:16:11
16 |     data::sett(key)
  not found in `data`"
    );
}
