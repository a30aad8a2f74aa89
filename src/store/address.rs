//! Where the store is.

use std::{
    fmt, io,
    path::{Path, PathBuf},
    str::FromStr,
};

use sqlx::{ConnectOptions, postgres::PgConnectOptions, sqlite::SqliteConnectOptions};
use url::Url;

/// A checked `sqlite://` or `postgres://` URL. It never prints its password.
#[derive(Clone)]
pub struct DatabaseUrl(Location);

#[derive(Clone)]
enum Location {
    File(PathBuf),
    Server(Url),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Backend {
    Sqlite,
    Postgres,
}

impl DatabaseUrl {
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self(Location::File(path.into()))
    }

    /// The file, if the store is SQLite.
    pub fn path(&self) -> Option<&Path> {
        match &self.0 {
            Location::File(path) => Some(path),
            Location::Server(_) => None,
        }
    }

    pub(super) fn backend(&self) -> Backend {
        if self.path().is_some() { Backend::Sqlite } else { Backend::Postgres }
    }

    /// The URL as sqlx takes it, password and all.
    pub(super) fn expose(&self) -> Result<Url, sqlx::Error> {
        match &self.0 {
            Location::Server(url) => Ok(url.clone()),
            Location::File(path) => {
                let file = std::path::absolute(path)?;
                // SQLite would say only that it is unable to open the file.
                if !file.parent().is_some_and(Path::is_dir) {
                    return Err(io::Error::other("its folder does not exist").into());
                }
                Ok(SqliteConnectOptions::new()
                    .filename(file)
                    .create_if_missing(true)
                    .to_url_lossy())
            }
        }
    }
}

impl Default for DatabaseUrl {
    fn default() -> Self {
        Self::file("agon.db")
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Location::File(path) => path.display().fmt(f),
            Location::Server(url) => {
                write!(f, "PostgreSQL on {}", url.host_str().unwrap_or("this machine"))
            }
        }
    }
}

impl fmt::Debug for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Quotes nothing from a server's URL, since any part of a mistyped one may be the password.
#[derive(Debug, thiserror::Error)]
pub enum BadDatabaseUrl {
    #[error("a database URL starts with sqlite:// or postgres://")]
    Scheme,
    #[error(
        "a SQLite URL names a file, as in sqlite://agon.db; a store in memory would lose every game"
    )]
    NoFile,
    #[error("the store cannot be read-only, since every move is saved")]
    ReadOnly,
    #[error("not a SQLite URL: {0}")]
    Sqlite(sqlx::Error),
    #[error(
        "not a PostgreSQL URL such as postgres://user:password@host/agon?sslmode=require \
         (percent-encode any / ? # or @ in the password)"
    )]
    Postgres,
    #[error(
        "a setting after the ? is wrong (sslmode takes disable, prefer, require, verify-ca or verify-full)"
    )]
    PostgresSetting,
}

impl FromStr for DatabaseUrl {
    type Err = BadDatabaseUrl;

    fn from_str(text: &str) -> Result<Self, BadDatabaseUrl> {
        match text.split_once(':') {
            Some(("sqlite", rest)) => {
                let options: SqliteConnectOptions = text.parse().map_err(BadDatabaseUrl::Sqlite)?;
                let in_memory = rest.contains(":memory:") || rest.contains("mode=memory");
                if in_memory || options.get_filename().as_os_str().is_empty() {
                    return Err(BadDatabaseUrl::NoFile);
                }
                if rest.contains("mode=ro") || rest.contains("immutable=") {
                    return Err(BadDatabaseUrl::ReadOnly);
                }
                Ok(Self::file(options.get_filename()))
            }
            Some(("postgres" | "postgresql", _)) => {
                // An @ past the host means that the password held a / and was split.
                let is_whole = |url: &Url| !url.path().contains('@') && url.fragment().is_none();
                let url = text.parse().ok().filter(is_whole).ok_or(BadDatabaseUrl::Postgres)?;
                PgConnectOptions::from_url(&url).map_err(|_| BadDatabaseUrl::PostgresSetting)?;
                Ok(Self(Location::Server(url)))
            }
            _ => Err(BadDatabaseUrl::Scheme),
        }
    }
}
