//! Turns typed paths into URLs, under the sub-path where Harp is served.

pub mod paths;
mod public_url;
pub mod static_files;

use std::sync::Arc;

use axum_extra::extract::cookie::{Cookie, SameSite};
use axum_extra::routing::TypedPath;

pub use public_url::PublicUrl;

#[derive(Clone)]
pub struct Urls {
    /// Empty, or a sub-path such as `/harp`.
    root: Arc<str>,
    is_https: bool,
}

impl Urls {
    pub fn new(public: Option<&PublicUrl>) -> Self {
        let root = public.map_or("", |url| &url.root).into();
        Self { root, is_https: public.is_some_and(PublicUrl::is_https) }
    }

    pub fn root(&self) -> &str {
        &self.root
    }

    #[expect(clippy::needless_pass_by_value, reason = "a path is made just for this call")]
    pub fn to(&self, path: impl TypedPath) -> String {
        format!("{}{path}", self.root)
    }

    /// The URL of a file in `static/`, such as `/css/base.css`.
    pub fn asset(&self, file: &str) -> String {
        self.to(paths::StaticFile(static_files::VERSION.clone())) + file
    }

    /// Returns `url` if it is one of Harp's own, else the home page's, so that a form cannot redirect to another site.
    pub fn own_or_home(&self, url: &str) -> String {
        let home = self.to(paths::Home);
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let has_only = |text: &str, signs: &str| {
            text.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
        };
        let is_own = path.starts_with(&home)
            && !path.contains("//")
            && !path.contains("..")
            && has_only(path, "/=&-_.~")
            && has_only(query, "=&-_.~%+*");
        if is_own { url.to_owned() } else { home }
    }

    /// A long-lived cookie for all of Harp's URLs. It is `Secure` only on https,
    /// since a browser would drop such a cookie on a LAN's plain http.
    pub fn cookie(&self, name: &'static str, value: String) -> Cookie<'static> {
        let cookie = Cookie::build((name, value)).path(self.to(paths::Home)).secure(self.is_https);
        cookie.http_only(true).same_site(SameSite::Lax).permanent().build()
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn every_url_is_under_the_root() {
        let (urls, id) = (Urls::new(Some(&"http://a/harp".parse().unwrap())), Uuid::nil());
        assert_eq!(urls.to(paths::Home), "/harp/");
        assert_eq!(urls.to(paths::SheetUndo(id)), format!("/harp/characters/{id}/undo"));
        assert_eq!(
            urls.asset("/icons.svg"),
            format!("/harp/static/{}/icons.svg", *static_files::VERSION)
        );
        for url in ["/harp/odds", "/harp/books?q=l%27%C3%AEle+du..."] {
            assert_eq!(urls.own_or_home(url), url);
        }
        for url in ["/harp/../elsewhere", "/elsewhere"] {
            assert_eq!(urls.own_or_home(url), "/harp/");
        }
    }

    #[test]
    fn a_logged_path_has_no_secret() {
        let paths = ["/link/abc", "/harp/view/abc/events", "/roster"].map(paths::without_secret);
        assert_eq!(paths, ["/link/", "/harp/view/", "/roster"]);
    }

    #[test]
    fn ids_and_queries_are_encoded() {
        let urls = Urls::new(None);
        assert_eq!(urls.to(paths::Rulebook("a/b?c".into())), "/rulebooks/a%2Fb%3Fc");
        assert_eq!(urls.to(paths::with_book(paths::Creation, "a&b")), "/characters/new?book=a%26b");
        assert_eq!(urls.to(paths::with_query(paths::Shelf, [("at", None::<&str>)])), "/characters");
    }
}
