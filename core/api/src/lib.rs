//! The product's operations, from a request's bytes to its reply's. HTTP, Python and the command line all ask here,
//! so they accept and refuse the same input in the same words.
//!
//! Each module of `operations` holds one operation: its fields, its checks, its work and its reply.
//!
//! ```
//! use xiangqi_api::{Budget, Call, Given, Limits, OPERATIONS, Service};
//!
//! let service = Service::new(OPERATIONS, Limits::NONE, xiangqi_coach::Knowledge::built_in);
//! let request = service.parse("validate", Given::json(br#"{"move": "b0d1"}"#))?;
//! let reply = request.answer(&mut Call::new(&Budget::default()))?;
//! assert!(reply.body.starts_with(br#"{"legal":false,"move":null,"reason":{"code":"horse_leg_blocked""#));
//! # Ok::<(), xiangqi_api::Error>(())
//! ```

#[macro_use]
mod fields;
#[macro_use]
mod messages;

mod artwork;
mod budget;
mod engines;
mod error;
mod game_fields;
mod language;
mod names;
mod objects;
mod operations;
mod places;
mod plan;
mod reply;
mod request;
mod schemas;
mod service;
mod session;

pub use artwork::board_artwork;
pub use budget::Budget;
pub use engines::{engine_id, with_engine};
pub use error::{Error, ErrorCode, Result};
pub use language::Language;
pub use messages::message;
pub use names::choose;
pub use operations::{ENGINE_OPERATIONS, FILE_OPERATIONS, OPERATIONS, RULES_OPERATIONS, RecordReader, Tree};
pub use plan::{Found, Plan, Timeout, Timing};
pub use reply::{Call, Reply};
pub use request::{Given, Operation, Request, Upload};
pub use schemas::schemas;
pub use service::{Limits, Service};
pub use session::Session;
