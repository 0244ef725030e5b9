//! `harp serve`: opens the database, prints where Harp is, and serves until stopped.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf, absolute};

use clap::builder::FalseyValueParser;
use ipnet::IpNet;
use tokio::net::TcpListener;

use super::database::{Database, cannot_open, create_folder};
use super::signals::stop_signal;
use super::{Failure, addresses, maintenance, print_line};
use crate::store::{Store, files};
use crate::web::{self, PublicUrl, Settings};

#[derive(clap::Args)]
pub struct Listen {
    /// The address to listen on; 0.0.0.0:3000 lets in a phone on the same network
    #[arg(long, env = "HARP_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:3000")]
    pub listen: String,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    listen: Listen,
    #[command(flatten)]
    database: Database,
    /// The address that visitors see, such as https://example.org/harp
    #[arg(long, env = "HARP_PUBLIC_URL", value_name = "URL")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    public_url: Option<PublicUrl>,
    /// The proxies whose X-Forwarded-For is trusted, separated by commas
    #[arg(long, env = "HARP_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = parse_network)]
    trusted_proxy: Vec<IpNet>,
    /// Only those who know this can become players
    #[arg(long, env = "HARP_ACCESS_CODE", value_name = "CODE", hide_env_values = true, value_parser = parse_access_code)]
    access_code: Option<String>,
    /// Writes a second from one address; 0 turns off every rate limit
    #[arg(long, env = "HARP_RATE_LIMIT", value_name = "N", default_value_t = 100)]
    rate_limit: u32,
    /// How much each player may store, in mebibytes; 0 for no limit
    #[arg(long, env = "HARP_PLAYER_QUOTA", value_name = "MIB", default_value_t = 256)]
    player_quota: u32,
    /// Keep a backup of each of the last 14 days in this folder
    #[arg(long, env = "HARP_BACKUP_DIR", value_name = "PATH")]
    backup_dir: Option<PathBuf>,
    /// Serve without the times-table game; its learners are kept
    #[arg(long, env = "HARP_NO_ARITHMANCY", value_parser = FalseyValueParser::new())]
    no_arithmancy: bool,
}

fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "it must look like 127.0.0.1 or 10.0.0.0/8")
}

/// Refuses an empty code, so that a variable left empty by mistake does not open the server to all.
fn parse_access_code(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() {
        Err("it is empty; leave it out for an open server")
    } else {
        Ok(text.to_owned())
    }
}

pub async fn run(options: Options) -> Result<(), Failure> {
    let stopped = stop_signal()?;
    // Binds first, so that a busy port leaves the database untouched.
    let Listen { listen } = options.listen;
    let listener = TcpListener::bind(&listen).await.map_err(|error| {
        format!("cannot listen on {listen}: {error}; choose a HOST:PORT with --listen")
    })?;
    let backups = options.backup_dir.map(absolute).transpose()?;
    if let Some(folder) = &backups {
        create_folder(folder)?;
        tempfile::tempfile_in(folder)
            .map_err(|error| format!("cannot write backups to {}: {error}", folder.display()))?;
    }
    let path = options.database.path()?;
    path.parent().map(create_folder).transpose()?;
    let (store, writer_task) = Store::open_or_create(&path).await.map_err(cannot_open(&path))?;
    let store = store.with_quota(options.player_quota);

    let settings = Settings {
        public_url: options.public_url.clone(),
        trusted_proxies: options.trusted_proxy,
        access_code: options.access_code,
        writes_a_second: options.rate_limit,
        has_arithmancy: !options.no_arithmancy,
    };
    let router = web::router(store.clone(), settings)?;
    announce(listener.local_addr()?, options.public_url.as_ref(), &path, &store).await;
    let maintenance = tokio::spawn(maintenance::run(store.clone(), path.clone(), backups));
    let stop = async {
        stopped.await;
        store.end_subscriptions();
    };
    web::serve(listener, router, stop).await;
    maintenance.abort();
    // A task that is running stops only at its next await, and would find the database closed.
    drop(maintenance.await);
    store.close(writer_task).await;
    if let Err(error) = files::checkpoint(&path).await {
        let path = path.display();
        tracing::warn!(
            "could not checkpoint {path} ({error}). Some changes may be only in {path}-wal, so keep \
             the two files together. To merge them later, run `harp check` on this database."
        );
    }
    Ok(())
}

/// Prints where Harp can be reached, and saves that address for `harp link`.
async fn announce(bound: SocketAddr, public: Option<&PublicUrl>, database: &Path, store: &Store) {
    let interfaces: Vec<_> =
        if_addrs::get_if_addrs().unwrap_or_default().iter().map(if_addrs::Interface::ip).collect();
    let (address, lines) = if let Some(url) = public {
        let own =
            format!("Harp is ready at http://{}{}", addresses::local_address(bound), url.root);
        (url.to_string(), vec![own, format!("Visitors reach it at {url}")])
    } else {
        let best = addresses::lan_addresses(bound, &interfaces).first().copied();
        (
            format!("http://{}", best.unwrap_or(addresses::local_address(bound))),
            addresses::describe(bound, &interfaces),
        )
    };
    if let Err(error) = store.save_address(address).await {
        tracing::warn!(%error, "could not note the address");
    }
    print_line(format_args!("{}\nDatabase: {}", lines.join("\n"), database.display()));
}
