//! `harp players` and `harp link`: how an administrator helps a player who cannot sign in.

use super::database::{Database, cannot_open};
use super::{Failure, print_line};
use crate::rules::limits;
use crate::store::{self, Store};
use crate::web::{PublicUrl, paths};

#[derive(clap::Args)]
pub struct LinkOptions {
    /// The player's number, from `harp players`
    player: i64,
    /// The address that visitors see [default: where Harp last served]
    #[arg(long, env = "HARP_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    #[command(flatten)]
    database: Database,
}

async fn with_store<T>(
    database: Database,
    work: impl AsyncFnOnce(&Store) -> T,
) -> Result<T, Failure> {
    let path = database.print_path()?;
    let (store, writer_task) = Store::open(&path).await.map_err(cannot_open(&path))?;
    let done = work(&store).await;
    store.close(writer_task).await;
    Ok(done)
}

pub async fn list(database: Database) -> Result<(), Failure> {
    let players = with_store(database, Store::players).await??;
    print_line("Player\tLast visit (UTC)\tHeroes\tLearners\tStored (MiB)");
    for player in players {
        let hundredths = (player.bytes * 100).div_ceil(1 << 20);
        print_line(format_args!(
            "{}\t{}\t{}\t{}\t{}.{:02}",
            player.id,
            player.seen_at.strftime("%F %R"),
            player.heroes,
            player.learners,
            hundredths / 100,
            hundredths % 100
        ));
    }
    Ok(())
}

pub async fn link(
    LinkOptions { player, public_url, database }: LinkOptions,
) -> Result<(), Failure> {
    let made = with_store(database, async |store| {
        Ok((store.last_address().await?, store.issue_link_for(player).await?))
    });
    let (last, secret) = match made.await? {
        Err(store::Error::NotFound) => {
            return Err(format!("there is no player {player}; see harp players").into());
        }
        made => made?,
    };
    let is_public = public_url.is_some() || last.as_deref().is_some_and(|it| !is_own_address(it));
    let address = public_url
        .map(|url| url.to_string())
        .or(last)
        .unwrap_or_else(|| "http://127.0.0.1:3000".into());
    if !is_public {
        print_line(format_args!(
            "Harp has no public URL. If the player opens it at another address than {address}, as when \
             it runs in a container, put that address in its place, or give it with --public-url."
        ));
    }
    print_line(format_args!(
        "This link works once, within {} minutes:\n{address}{}",
        limits::LINK_MINUTES,
        paths::Link(secret)
    ));
    Ok(())
}

/// Whether a saved address is an IP address and a port, as `serve` finds for itself.
fn is_own_address(address: &str) -> bool {
    address.strip_prefix("http://").is_some_and(|it| it.parse::<std::net::SocketAddr>().is_ok())
}
