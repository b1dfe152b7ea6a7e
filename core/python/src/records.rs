//! `_core.records`: reads and writes game records.

use pyo3::{
    prelude::*,
    pybacked::PyBackedBytes,
    types::{IntoPyDict, PyBytes, PyDict, PyList, PyTuple},
};
use xiangqi_records::{
    Annotation, Contents, Encoding, Error, Format, GameResult, Hints, Limits, Node, NodeText, Problem, Record, Tags,
};
use xiangqi_rules::{Move, RuleSet, Rules, Variant, notation::Notation};

use crate::{
    convert::{Iccs, Moves, Text},
    errors::{Refusal, guarded, refuse},
    game::PyGame,
    naming::{choose, choose_notation, input_notation_name},
    report::PositionReport,
};

/// Smaller files are read with the GIL held: winning it back from another thread would take longer than they do.
const LONG_FILE_BYTES: usize = 4096;
/// While a large file becomes Python objects, other threads get the GIL this often.
const GAMES_BETWEEN_PAUSES: usize = 512;

/// Format, encoding, input notation, variant and rules.
type RawHints = (Option<Text>, Option<Text>, Text, Option<Text>, Option<Text>);
/// Tags, result, opening comment and nodes.
type RawContents = (Vec<(String, String)>, Option<Text>, Option<String>, Vec<RawNode>);
/// Move, parent, comment and NAGs.
type RawNode = (String, Option<u32>, Option<String>, Vec<u8>);

/// Fills the module.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(read, module)?)?;
    module.add_function(wrap_pyfunction!(write, module)?)?;
    module.add_function(wrap_pyfunction!(encode, module)?)
}

fn exception(py: Python<'_>, error: Error) -> PyErr {
    match error {
        Error::Unreadable(detail) => refuse("unreadable_record", None, format_args!("Not a game record: {detail}")),
        Error::LimitExceeded(detail) => refuse("limit_exceeded", None, format_args!("Too large: {detail}")),
        Error::Unwritable { field, problem } => {
            let refusal = PyErr::from(Refusal::of_field(problem.code, field, problem.detail));
            refusal.value(py).setattr("ply", problem.ply).err().unwrap_or(refusal)
        }
    }
}

fn choose_encoding(name: &str) -> Result<Encoding, Refusal> {
    Encoding::from_name(name).ok_or_else(|| {
        let name: String = name.chars().take(40).collect();
        Refusal::invalid("encoding", format_args!("{name:?} is not known; try utf-8, gbk, big5 or cp949"))
    })
}

fn choose_hints((format, encoding, notation, variant, rules): RawHints) -> Result<Hints, Refusal> {
    let variant = variant.map(|name| choose("variant", &name, Variant::ALL, Variant::name)).transpose()?;
    let rule_sets = variant.map_or(&RuleSet::ALL[..], Variant::rule_sets).iter().copied();
    let notations = [None].into_iter().chain(Notation::ALL.map(Some));
    Ok(Hints {
        format: format.map(|name| choose("format", &name, Format::ALL, Format::name)).transpose()?,
        encoding: encoding.as_deref().map(choose_encoding).transpose()?,
        notation: choose("input_notation", &notation, notations, input_notation_name)?,
        variant,
        rules: rules.map(|name| choose("rules", &name, rule_sets, RuleSet::name)).transpose()?,
    })
}

/// A record with all that needs the rules worked out, and without its bulky game.
struct Summary {
    record: Record,
    moves: Vec<Move>,
    position: Option<PositionReport>,
    texts: Vec<String>,
}

impl Summary {
    fn of(mut record: Record, notation: Option<&str>) -> Result<Self, Refusal> {
        let notation = notation.map(|name| choose_notation(name, record.rules.variant())).transpose()?;
        let texts = notation.map(|notation| record.move_texts(notation)).unwrap_or_default();
        let game = record.game.take();
        let moves = game.iter().flat_map(|game| game.moves()).collect();
        Ok(Self { record, moves, position: game.as_ref().map(PositionReport::of), texts })
    }

    fn into_python<'py>(self, node_type: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
        let py = node_type.py();
        let Self { record, moves, position, texts } = self;
        let mut texts = texts.into_iter();
        let nodes = record.nodes.into_iter().map(|node| make_node(node_type, node, texts.next()));
        let nodes = PyList::new(py, nodes.collect::<PyResult<Vec<_>>>()?)?;
        let tags: Bound<'py, PyDict> = record.tags.0.into_py_dict(py)?;
        let (rules, usual) = (record.rules, Rules::from(record.rules.set));
        let facts = (
            rules.variant().name(),
            rules.set.name(),
            record.format.name(),
            record.encoding.name(),
            record.notation.map(Notation::name),
            tags,
            record.fen,
            unless(record.comment, String::new()),
            Moves(moves),
            nodes,
            record.result.name(),
        );
        let overrides = (
            unless(rules.repetition_limit, usual.repetition_limit),
            unless(rules.no_capture_limit, usual.no_capture_limit),
            unless(rules.stalemate.name(), usual.stalemate.name()),
        );
        let raw = |problem: Problem| (problem.code, problem.detail, problem.ply);
        let warnings: Vec<_> = record.warnings.into_iter().map(raw).collect();
        (facts, position, warnings, record.error.map(raw), overrides).into_pyobject(py)
    }
}

fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

/// Nodes are made here, not in a Python loop, which would take longer than reading them did.
fn make_node<'py>(node_type: &Bound<'py, PyAny>, node: Node, text: Option<String>) -> PyResult<Bound<'py, PyAny>> {
    if node.annotation.is_none() && text.is_none() {
        return node_type.call1((Iccs(node.mv), node.parent));
    }
    let Annotation { comment, nags } = *node.annotation.unwrap_or_default();
    let nags = PyTuple::new(node_type.py(), nags)?;
    node_type.call1((Iccs(node.mv), node.parent, unless(comment, String::new()), nags, text))
}

#[pyfunction]
fn read<'py>(
    file: PyBackedBytes,
    hints: RawHints,
    limits: (Option<usize>, usize),
    notation: Option<Text>,
    node_type: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let hints = choose_hints(hints)?;
    let limits = Limits { games: limits.0.unwrap_or(usize::MAX), plies: limits.1, ..Limits::default() };
    let work = || {
        guarded(|| {
            let mut summaries = Vec::new();
            let keep = |record| summaries.push(Summary::of(record, notation.as_deref()));
            xiangqi_records::read_each(&file, &hints, limits, keep).map(|()| summaries)
        })
    };
    let py = node_type.py();
    let summaries = if file.len() < LONG_FILE_BYTES { work() } else { py.detach(work) };
    let mut records = Vec::new();
    for summary in summaries?.map_err(|error| exception(py, error))? {
        records.push(summary?.into_python(node_type)?);
        if records.len() % GAMES_BETWEEN_PAUSES == 0 {
            py.detach(|| ());
        }
    }
    Ok(records)
}

#[pyfunction]
fn write(
    game: PyRef<'_, PyGame>,
    contents: RawContents,
    format: Text,
    notations: (Option<Text>, Text),
    max_plies: usize,
) -> PyResult<String> {
    let (py, owned) = (game.py(), game.game().clone());
    drop(game);
    let (tags, result, comment, nodes) = contents;
    let node = |(text, parent, comment, nags): RawNode| {
        let annotation = Annotation { comment: comment.unwrap_or_default(), nags };
        NodeText { text, parent, annotation }
    };
    let contents = Contents {
        tags: Tags(tags),
        result: result.map(|name| choose("result", &name, GameResult::ALL, GameResult::name)).transpose()?,
        comment: comment.unwrap_or_default(),
        nodes: nodes.into_iter().map(node).collect(),
        notation: Notation::from_name(&notations.1),
    };
    let format = choose("format", &format, Format::ALL, Format::name)?;
    let notation = notations.0.map(|name| choose("notation", &name, Notation::ALL, Notation::name)).transpose()?;
    let limits = Limits { plies: max_plies, ..Limits::default() };
    let work = || xiangqi_records::write(&xiangqi_records::compose(&owned, contents, limits)?, format, notation);
    py.detach(|| guarded(work))?.map_err(|error| exception(py, error))
}

#[pyfunction]
fn encode<'py>(py: Python<'py>, text: &str, encoding: Text) -> PyResult<Bound<'py, PyBytes>> {
    let bytes = xiangqi_records::encode(text, choose_encoding(&encoding)?).map_err(|error| exception(py, error))?;
    Ok(PyBytes::new(py, &bytes))
}
