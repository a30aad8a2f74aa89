//! Reading input that may be of any length.

use std::{
    fs::File,
    io::{self, BufRead, Read},
    path::Path,
};

/// A file's first `limit` bytes, and one more if it is longer.
pub(super) fn read_start(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A line of more than this many bytes.
#[derive(Debug, thiserror::Error)]
#[error("the line is longer than {0} bytes")]
pub(super) struct TooLong(usize);

/// The next line, or `None` at the end of the input. One that is too long is skipped whole.
pub(super) fn read_line(
    input: &mut impl BufRead,
    limit: usize,
) -> io::Result<Option<Result<Vec<u8>, TooLong>>> {
    let mut line = Vec::new();
    if input.take(limit as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > limit && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(TooLong(limit))));
    }
    Ok(Some(Ok(line)))
}
