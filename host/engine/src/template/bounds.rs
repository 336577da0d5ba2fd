//! The Liquid that templates may use, held to a time and a size.
//!
//! Liquid has no limits of its own, so loops and filters are wrapped, `capture` is replaced,
//! and the other tags that buffer output or read files are left out.

use std::collections::BTreeSet;
use std::io;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use liquid_core::model::{KString, KStringCow, KStringRef, ScalarCow};
use liquid_core::parser::{FilterArguments, ParseFilter};
use liquid_core::runtime::{Interrupt, InterruptRegister, PartialStore, Registers};
use liquid_core::{
    BlockReflection, Error, Expression, Filter, FilterReflection, Language, ParseBlock, Renderable,
    Result, Runtime, TagBlock, TagTokenIter, Value, ValueCow, ValueView,
};
use liquid_lib::stdlib;

use super::capture::CaptureBlock;

const TIME: Duration = Duration::from_millis(200);
const BYTES: usize = 4 << 20;

pub(super) fn parser() -> Result<&'static liquid::Parser> {
    static PARSER: LazyLock<Result<liquid::Parser>> = LazyLock::new(|| {
        let mut builder = liquid::ParserBuilder::new()
            .tag(stdlib::AssignTag)
            .tag(stdlib::BreakTag)
            .tag(stdlib::ContinueTag)
            .block(stdlib::CaseBlock)
            .block(stdlib::CommentBlock)
            .block(stdlib::IfBlock)
            .block(stdlib::RawBlock)
            .block(stdlib::UnlessBlock)
            .block(CaptureBlock)
            .block(Bounded(stdlib::ForBlock));
        macro_rules! filters {
            ($($filter:ident)+) => { $(builder = builder.filter(Bounded(stdlib::$filter));)+ };
        }
        filters!(
            Append AtLeast AtMost Capitalize Compact Concat Default DividedBy Downcase First Join
            Last Lstrip Map Minus Modulo Plus Prepend Remove Replace Reverse Round Rstrip Size
            Slice Sort Split Strip StripNewlines Times Truncate TruncateWords Upcase Where
        );
        builder.build()
    });
    PARSER.as_ref().map_err(Error::clone)
}

/// What `render` writes, unless that is too much.
pub(super) fn collect(render: impl FnOnce(&mut dyn io::Write) -> Result<()>) -> Result<String> {
    let mut output = Output::default();
    let rendered = render(&mut output);
    check_size(output.offered)?;
    rendered?;
    Ok(String::from_utf8_lossy(&output.bytes).into_owned())
}

#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    offered: usize,
}

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.offered += bytes.len();
        check_size(self.offered).map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn check_size(bytes: usize) -> Result<()> {
    match bytes <= BYTES {
        true => Ok(()),
        false => {
            Error::with_msg(format!("it makes more than {} MiB of text", BYTES >> 20)).into_err()
        }
    }
}

/// Kept in the render's registers, from the first loop or filter on.
struct Started(Instant, ThreadTime);

impl Default for Started {
    fn default() -> Self {
        Self(Instant::now(), ThreadTime::now())
    }
}

/// The limit is on the thread's own time, since a model may be keeping every core busy. The wall
/// clock is far quicker to read, so it is asked first.
pub(super) fn check_time(runtime: &dyn Runtime) -> Result<()> {
    let Started(wall, thread) = *runtime.registers().get_mut::<Started>();
    match wall.elapsed() < TIME || thread.elapsed() < TIME {
        true => Ok(()),
        false => Error::with_msg(format!("it takes more than {} ms", TIME.as_millis())).into_err(),
    }
}

#[derive(Clone, Debug)]
struct Bounded<T>(T);

impl ParseBlock for Bounded<stdlib::ForBlock> {
    fn parse(
        &self,
        arguments: TagTokenIter<'_>,
        block: TagBlock<'_, '_>,
        options: &Language,
    ) -> Result<Box<dyn Renderable>> {
        Ok(Box::new(Bounded(self.0.parse(arguments, block, options)?)))
    }

    fn reflection(&self) -> &dyn BlockReflection {
        self.0.reflection()
    }
}

impl Renderable for Bounded<Box<dyn Renderable>> {
    fn render_to(&self, writer: &mut dyn io::Write, runtime: &dyn Runtime) -> Result<()> {
        check_time(runtime)?;
        self.0.render_to(writer, &Bounded(runtime))?;
        check_time(runtime)
    }
}

/// A loop looks for a `break` after each step, and past the deadline it finds one.
impl Runtime for Bounded<&dyn Runtime> {
    fn registers(&self) -> &Registers {
        let registers = self.0.registers();
        if check_time(self.0).is_err() {
            registers
                .get_mut::<InterruptRegister>()
                .set(Interrupt::Break);
        }
        registers
    }

    fn partials(&self) -> &dyn PartialStore {
        self.0.partials()
    }

    fn name(&self) -> Option<KStringRef<'_>> {
        self.0.name()
    }

    fn roots(&self) -> BTreeSet<KStringCow<'_>> {
        self.0.roots()
    }

    fn try_get(&self, path: &[ScalarCow<'_>]) -> Option<ValueCow<'_>> {
        self.0.try_get(path)
    }

    fn get(&self, path: &[ScalarCow<'_>]) -> Result<ValueCow<'_>> {
        self.0.get(path)
    }

    fn set_global(&self, name: KString, value: Value) -> Option<Value> {
        self.0.set_global(name, value)
    }

    fn set_index(&self, name: KString, value: Value) -> Option<Value> {
        self.0.set_index(name, value)
    }

    fn get_index<'a>(&'a self, name: &str) -> Option<ValueCow<'a>> {
        self.0.get_index(name)
    }
}

impl<F: ParseFilter + Clone + 'static> ParseFilter for Bounded<F> {
    fn parse(&self, arguments: FilterArguments<'_>) -> Result<Box<dyn Filter>> {
        let positional: Vec<Expression> = arguments.positional.collect();
        let repeats = matches!(self.reflection().name(), "join" | "replace");
        Ok(Box::new(BoundedFilter {
            repeated: positional.last().filter(|_| repeats).cloned(),
            filter: self.0.parse(FilterArguments {
                positional: Box::new(positional.into_iter()),
                keyword: arguments.keyword,
            })?,
        }))
    }

    fn reflection(&self) -> &dyn FilterReflection {
        self.0.reflection()
    }
}

#[derive(Debug)]
struct BoundedFilter {
    filter: Box<dyn Filter>,
    /// An argument that the filter may copy once for each part of its input.
    repeated: Option<Expression>,
}

impl std::fmt::Display for BoundedFilter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(&self.filter, f)
    }
}

impl Filter for BoundedFilter {
    fn evaluate(&self, input: &dyn ValueView, runtime: &dyn Runtime) -> Result<Value> {
        check_time(runtime)?;
        if let Some(argument) = &self.repeated {
            let parts = input
                .as_array()
                .map_or_else(|| size(input), |array| array.size() as usize);
            // This is the worst case, so it is given more room than a result.
            check_size(parts.saturating_mul(size(&argument.evaluate(runtime)?)) / 16)?;
        }
        let value = self.filter.evaluate(input, runtime)?;
        check_size(size(&value))?;
        Ok(value)
    }
}

fn size(value: &dyn ValueView) -> usize {
    let member = |value| size_of::<Value>() + size(value);
    match (value.as_array(), value.as_object()) {
        (Some(array), _) => array.values().map(member).sum(),
        (_, Some(object)) => object.values().map(member).sum(),
        _ => value.to_kstr().len(),
    }
}
