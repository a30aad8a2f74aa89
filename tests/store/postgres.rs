//! What only a server can show. Its certificate is for `localhost`, and `AGON_TEST_POSTGRES_CA`
//! names the file of the authority that signed it.

use agon::store::{DatabaseUrl, Store, StoreError};
use sqlx::query_scalar;
use url::Url;

use crate::{raw, scene::*, support::TestDatabase};

async fn open(database: &TestDatabase, host: &str, settings: &str) -> Result<Store, StoreError> {
    let mut url: Url = database.url().parse().expect("a URL");
    url.set_host(Some(host)).expect("a host");
    url.set_query(Some(settings));
    Store::open(&url.as_str().parse::<DatabaseUrl>().expect("a valid URL")).await
}

fn verified() -> String {
    let authority = std::env::var("AGON_TEST_POSTGRES_CA").expect("the authority's file");
    format!("sslmode=verify-full&sslrootcert={authority}")
}

#[tokio::test]
#[ignore = "needs PostgreSQL with TLS, which .ci/run starts"]
async fn the_url_alone_turns_tls_on() {
    for (settings, encrypted) in
        [("sslmode=disable", false), ("sslmode=require", true), (&verified(), true)]
    {
        let database = TestDatabase::new().await;
        let store = open(&database, "localhost", settings).await.unwrap();
        won_by_white(&store, channel(1), [ANN, BOB]).await;
        let others = query_scalar::<_, bool>(
            "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
             WHERE datname = current_database() AND pid <> pg_backend_pid()
               AND backend_type = 'client backend' AND state = 'idle'",
        );
        let others = others.fetch_all(&mut raw::connect(&database).await).await.unwrap();
        assert_eq!(others, [encrypted], "{settings}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL with TLS, which .ci/run starts"]
async fn verify_full_refuses_an_unknown_authority_and_a_wrong_name() {
    let database = TestDatabase::new().await;
    for (host, settings, cause) in [
        ("localhost", "sslmode=verify-full", "UnknownIssuer"),
        ("127.0.0.1", &verified(), "not valid for name"),
    ] {
        let refusal = open(&database, host, settings).await.err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(raw::dump(&database).await.is_empty());
}

#[tokio::test]
#[ignore = "needs PostgreSQL, which .ci/run starts"]
async fn processes_that_start_together_set_up_one_database() {
    let database = TestDatabase::new().await;
    let (one, other, _) = tokio::join!(database.open(), database.open(), database.open());
    let contest = under_way(&one, channel(1), [ANN, BOB]).await;
    assert_eq!(game(&other, 1).await, contest);
}
