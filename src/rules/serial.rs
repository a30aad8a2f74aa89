//! Stored values use the notation that people read.

use serde_plain::{derive_deserialize_from_fromstr, derive_serialize_from_display};

use super::{Action, Cell, Rules};

derive_serialize_from_display!(Action);
derive_deserialize_from_fromstr!(Action, "an action");
derive_serialize_from_display!(Cell);
derive_deserialize_from_fromstr!(Cell, "a cell");
derive_serialize_from_display!(Rules);
derive_deserialize_from_fromstr!(Rules, "a rule set");
