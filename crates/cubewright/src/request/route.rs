//! A kind of job, and one request for it.

use std::borrow::Cow;
use std::sync::{LazyLock, OnceLock};

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::call::{Call, Common, Context, Entries, Objects, Out};
use super::response::Record;
use super::{Given, Response, keys};
use crate::error::Result;

/// The options of one kind of job, and its work.
///
/// Its doc comments are the help of every front end. These marks on a field are read by `keys`:
///
/// | mark | meaning |
/// |---|---|
/// | `x-not-with` | the keys that it cannot be given with |
/// | `x-needs` | a key that it cannot be given without |
/// | `x-separator` | what may part the items of a list in one text |
/// | `x-words` | a list is joined into one text |
/// | `x-lists` | giving it makes the reply a list; on the job itself, the reply always is one |
///
/// Every key is optional. `#[schemars(!default)]` keeps serde's defaults out of the schema, whose help
/// gives the true ones.
pub(super) trait Job: DeserializeOwned + JsonSchema + Send + Sync + 'static {
    type Answer: Record + JsonSchema;

    fn run(&self, call: &Call, out: Out<Self::Answer>) -> Result<()>;
}

type Runner = Box<dyn Fn(&Call) -> Result<()> + Send + Sync>;

/// A kind of job.
pub struct Route {
    name: &'static str,
    read: fn(&Map<String, Value>) -> Result<Runner>,
    schemas: [Described; 2],
    keys: OnceLock<Value>,
}

/// The name of a type, and what makes its schema.
#[derive(Clone, Copy)]
struct Described(fn() -> Cow<'static, str>, fn(&mut SchemaGenerator) -> Schema);

impl Described {
    const fn of<T: JsonSchema>() -> Self {
        Self(T::schema_name, T::json_schema)
    }

    fn schema(self, settings: SchemaSettings) -> Value {
        let settings = settings.with(|own| own.inline_subschemas = true);
        let mut schema = self.1(&mut settings.into_generator());
        schema.ensure_object().entry("title").or_insert_with(|| self.0().into());
        schema.to_value()
    }
}

impl Route {
    pub(super) const fn of<J: Job>(name: &'static str) -> Self {
        let read = |keys: &Map<String, Value>| -> Result<Runner> {
            let job: J = keys::typed(keys)?;
            Ok(Box::new(move |call| job.run(call, Out::of(call))))
        };
        Self {
            name,
            read,
            schemas: [Described::of::<J>(), Described::of::<J::Answer>()],
            keys: OnceLock::new(),
        }
    }

    /// Its words, such as `alg info`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The JSON Schema of its own keys, with what it does as the `description`.
    pub fn schema(&self) -> &Value {
        self.keys.get_or_init(|| keys::widened(self.schemas[0].schema(SchemaSettings::default())))
    }

    /// The JSON Schema of the keys that every route takes besides its own.
    pub fn common_schema() -> &'static Value {
        static COMMON: LazyLock<Value> =
            LazyLock::new(|| Described::of::<Common>().schema(SchemaSettings::default()));
        &COMMON
    }

    /// The JSON Schema of one answer.
    pub fn answer_schema(&self) -> Value {
        self.schemas[1].schema(SchemaSettings::default().for_serialize())
    }

    /// Each key that it takes, with its schema: its own, and then the common ones.
    pub fn keys(&self) -> impl Iterator<Item = (&String, &Value)> {
        [self.schema(), Self::common_schema()].into_iter().flat_map(keys::properties)
    }

    /// Reads a request, and refuses keys that are unknown or that contradict each other.
    ///
    /// `null` is the same as leaving a key out. A number may be given as text, and a list of one
    /// item as that item.
    pub fn request(&self, mut keys: Map<String, Value>) -> Result<Request> {
        keys::cube_as_size(&mut keys);
        let (keys, has_list) = keys::checked(self.name, keys, || self.keys())?;
        let is_list = has_list || self.schema()["x-lists"] == true;
        let (common, run) = (keys::typed(&keys)?, (self.read)(&keys)?);
        Ok(Request { common, run, objects: Objects::new(), is_list })
    }
}

/// A job that is ready to run.
pub struct Request {
    common: Common,
    run: Runner,
    objects: Objects,
    pub(super) is_list: bool,
}

impl Request {
    /// Puts a cube or moves in the place of the text of `target`, of `then`, or of the `cube` of
    /// `search` and `render`.
    pub fn with(mut self, key: &'static str, given: Given) -> Self {
        self.objects.push((key, given));
        self
    }

    /// Does the job, and hands each response to `sink`, from any thread. An error from `sink` ends it.
    ///
    /// With `entries`, it is done for each of them on all threads, and they are answered in order.
    /// They stand for the cube of `solve`, the moves of `apply` and `alg`, the face of `picture`,
    /// or the steps of `zone explore`.
    pub fn run<'a>(
        &'a self,
        context: &'a Context,
        entries: Option<Entries<'a>>,
        sink: impl FnMut(Response) -> Result<()> + Send + 'a,
    ) -> Result<()> {
        let call = Call::new(&self.common, context, &self.objects, entries, Box::new(sink));
        self.common.size.map(|size| call.admit(size)).transpose()?;
        (self.run)(&call)
    }
}
