//! Reads a file a few games at a time.

use pyo3::{
    prelude::*,
    types::{PyList, PyTuple},
};
use xiangqi_api::{self as api, Given, Limits, RecordReader, Tree, Upload};

use crate::{
    moves::move_list,
    running::{Failure, raised},
};

/// Games are read ahead until they take this much, since winning the GIL back takes longer than a short game does.
const BYTES_AHEAD: usize = 256 << 10;

/// The games of a file.
#[pyclass(module = "xiangqi_service._core")]
pub struct Records {
    reader: RecordReader,
    is_small: bool,
    /// What ended the last reading, to be raised once the games before it have been taken.
    failure: Option<api::Error>,
}

#[pymethods]
impl Records {
    #[new]
    fn new(py: Python<'_>, limits: &[u8], fields: &[u8], file: &[u8], name: Option<String>) -> Result<Self, Failure> {
        let given = Given { upload: Upload { bytes: file.into(), charset: None, name }, ..Given::json(fields) };
        let is_small = RecordReader::is_small(&given);
        let open = || RecordReader::open(&given, &Limits::from_json(limits)?, &api::Budget::default());
        Ok(Self { reader: raised(py, is_small, open)?, is_small, failure: None })
    }

    /// The next few games, which are none once the file has ended. Each is its JSON, the length of its main line, and
    /// a list for each field of its nodes.
    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<(Vec<u8>, usize, Columns<'py>)>> {
        let games = raised(py, self.is_small, || {
            let (mut games, mut size) = (Vec::new(), 0);
            while self.failure.is_none() && size < BYTES_AHEAD {
                match self.reader.next_game(&api::Budget::default()) {
                    Ok(Some((json, tree))) => {
                        size += json.len() + size_of_val(&*tree.nodes);
                        games.push((json, tree));
                    }
                    Ok(None) => break,
                    Err(error) => self.failure = Some(error),
                }
            }
            self.failure.take_if(|_| games.is_empty()).map_or(Ok(games), Err)
        })?;
        games.into_iter().map(|(json, tree)| Ok((json, tree.main_plies, columns(py, tree)?))).collect()
    }
}

type Columns<'py> = Vec<Bound<'py, PyList>>;

/// The nodes' moves and parents, and if any has more, their comments, NAGs and texts.
fn columns(py: Python<'_>, Tree { nodes, texts, .. }: Tree) -> PyResult<Columns<'_>> {
    let parents = PyList::new(py, nodes.iter().map(|node| node.parent))?;
    let mut columns = vec![move_list(py, nodes.iter().map(|node| node.told()))?, parents];
    if !texts.is_empty() || nodes.iter().any(|node| node.annotation.is_some()) {
        let notes = || nodes.iter().map(|node| node.annotation.as_deref());
        let nags = notes().map(|note| PyTuple::new(py, note.map_or(&[][..], |note| &note.nags)));
        columns.extend([
            PyList::new(py, notes().map(|note| Some(&note?.comment).filter(|text| !text.is_empty())))?,
            PyList::new(py, nags.collect::<PyResult<Vec<_>>>()?)?,
            PyList::new(py, (0..nodes.len()).map(|index| texts.get(index)))?,
        ]);
    }
    Ok(columns)
}
