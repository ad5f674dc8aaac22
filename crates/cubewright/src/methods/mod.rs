//! Human methods for the 3×3×3: solutions in stages that a person can follow.
//!
//! A [`Recipe`](recipe::Recipe) is a method as data: stages, each with a goal and a way to reach
//! it. A way is either a search in some moves (`walks`) or a set of algorithms (`routes`). The
//! [`Plan`](plan::Plan) lists the orders in which the stages can be done, `beam` follows the best
//! few of them on one cube, and `story` tells the result.

mod beam;
mod cases;
mod goal;
mod holding;
mod letter;
mod method;
mod plan;
mod recipe;
mod routes;
mod sheet;
mod stage;
mod stickers;
mod story;
mod walks;

pub use method::Method;
pub use stage::Stage;
