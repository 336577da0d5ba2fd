//! Liquid's `capture`, with a limit on what it holds.

use std::io;

use liquid_core::model::KString;
use liquid_core::{
    BlockReflection, Language, ParseBlock, Renderable, Result, Runtime, TagBlock, TagTokenIter,
    Template, Value,
};
use liquid_lib::stdlib;

use super::bounds;

#[derive(Clone)]
pub(super) struct CaptureBlock;

#[derive(Debug)]
struct Capture {
    variable: KString,
    body: Template,
}

impl ParseBlock for CaptureBlock {
    fn parse(
        &self,
        mut arguments: TagTokenIter<'_>,
        mut block: TagBlock<'_, '_>,
        options: &Language,
    ) -> Result<Box<dyn Renderable>> {
        let name = arguments.expect_next("Identifier expected")?;
        let variable = KString::from_ref(name.expect_identifier().into_result()?);
        arguments.expect_nothing()?;
        let body = Template::new(block.parse_all(options)?);
        block.assert_empty();
        Ok(Box::new(Capture { variable, body }))
    }

    fn reflection(&self) -> &dyn BlockReflection {
        &stdlib::CaptureBlock
    }
}

impl Renderable for Capture {
    fn render_to(&self, _: &mut dyn io::Write, runtime: &dyn Runtime) -> Result<()> {
        bounds::check_time(runtime)?;
        let text = bounds::collect(|out| self.body.render_to(out, runtime))?;
        runtime.set_global(self.variable.clone(), Value::scalar(text));
        Ok(())
    }
}
