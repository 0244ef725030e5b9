use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use uuid::Uuid;

/// The `{id}` of a route. A malformed one is not found, like any unknown one.
pub struct Id(pub Uuid);

/// The same where it need not be a UUID: a rulebook's id, or a link's secret.
pub struct Name(pub String);

async fn id<T: DeserializeOwned + Send>(parts: &mut Parts) -> Result<T, StatusCode> {
    Path::from_request_parts(parts, &()).await.map(|Path(id)| id).map_err(|_| StatusCode::NOT_FOUND)
}

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, StatusCode> {
        id(parts).await.map(Self)
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Name {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, StatusCode> {
        id(parts).await.map(Self)
    }
}
