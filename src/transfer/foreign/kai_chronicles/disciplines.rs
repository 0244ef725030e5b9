//! The four series, and the disciplines that a save has in each.

use crate::rules::limits;
use crate::transfer::foreign::builder::HeroBuilder;
use crate::transfer::foreign::json::Json;
use crate::transfer::foreign::log::Log;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Series {
    Kai,
    Magnakai,
    GrandMaster,
    NewOrder,
}

/// The tool's id of each discipline, and Harp's. The first is the one for weapons.
type Ids = &'static [(&'static str, &'static str)];

const KAI: Ids = &[
    ("wepnskll", "weaponskill"),
    ("camflage", "camouflage"),
    ("hunting", "hunting"),
    ("sixthsns", "sixth_sense"),
    ("tracking", "tracking"),
    ("healing", "healing"),
    ("mindshld", "mindshield"),
    ("mndblst", "mindblast"),
    ("anmlknsp", "animal_kinship"),
    ("mindomtr", "mind_over_matter"),
];

const MAGNAKAI: Ids = &[
    ("wpnmstry", "weaponmastery"),
    ("anmlctrl", "animal_control"),
    ("curing", "curing"),
    ("invsblty", "invisibility"),
    ("hntmstry", "huntmastery"),
    ("pthmnshp", "pathsmanship"),
    ("psisurge", "psi_surge"),
    ("psiscrn", "psi_screen"),
    ("nexus", "nexus"),
    ("dvnation", "divination"),
];

const GRAND_MASTER: Ids = &[
    ("wpnmstry", "grand_weaponmastery"),
    ("anmlmstr", "animal_mastery"),
    ("deliver", "deliverance"),
    ("assimila", "assimilance"),
    ("hntmstry", "grand_huntmastery"),
    ("pthmnshp", "grand_pathsmanship"),
    ("kaisurge", "kai_surge"),
    ("kaiscrn", "kai_screen"),
    ("nexus", "grand_nexus"),
    ("gnosis", "telegnosis"),
    ("magi", "magi_magic"),
    ("alchemy", "kai_alchemy"),
    ("astrolgy", "astrology"),
    ("herbmst", "herbmastery"),
    ("element", "elementalism"),
    ("bardsman", "bardsmanship"),
];

impl Series {
    pub const ALL: [Self; 4] = [Self::Kai, Self::Magnakai, Self::GrandMaster, Self::NewOrder];

    pub fn of_book(number: u16) -> Self {
        match number {
            ..=5 => Self::Kai,
            6..=12 => Self::Magnakai,
            13..=20 => Self::GrandMaster,
            _ => Self::NewOrder,
        }
    }

    /// The id of its common rules.
    pub fn rules(self) -> &'static str {
        match self {
            Self::Kai => "lone-wolf",
            Self::Magnakai => "lone-wolf-magnakai",
            Self::GrandMaster => "lone-wolf-grand-master",
            Self::NewOrder => "lone-wolf-new-order",
        }
    }

    /// The key of its disciplines in a chart, since version 1.12.
    pub fn key(self) -> &'static str {
        match self {
            Self::Kai => "kaiDisciplines",
            Self::Magnakai => "magnakaiDisciplines",
            Self::GrandMaster => "grandMasterDisciplines",
            Self::NewOrder => "newOrderDisciplines",
        }
    }

    /// The ids of the choices of its disciplines and of its mastered weapons.
    fn choices(self) -> [&'static str; 2] {
        match self {
            Self::Kai => ["disciplines", "mastered_weapon"],
            Self::Magnakai => ["magnakai", "mastered"],
            Self::GrandMaster | Self::NewOrder => ["grand_master", "grand_mastered"],
        }
    }

    fn ids(self) -> Ids {
        match self {
            Self::Kai => KAI,
            Self::Magnakai => MAGNAKAI,
            Self::GrandMaster | Self::NewOrder => GRAND_MASTER,
        }
    }
}

/// What a hero has learnt in one series, by Harp's ids. An unknown id stays as the save has it.
pub struct Disciplines {
    pub series: Series,
    pub ids: Vec<String>,
    /// The kinds of weapon that they master.
    pub weapons: Vec<String>,
    /// Those that a section has taken away until the end of the book.
    disabled: Vec<String>,
}

impl Disciplines {
    /// Those of the series that the chart is being played in.
    pub fn current(chart: &Json, series: Series, log: &mut Log) -> Self {
        // The first forks with the New Order kept its disciplines under the Magnakai's key.
        let is_early_fork = series == Series::NewOrder && !chart.has(series.key());
        let own = chart.get(if is_early_fork { Series::Magnakai.key() } else { series.key() });
        // Before version 1.12, a chart held only this series' disciplines, among its own keys.
        Self::read(if own.is_missing() { chart } else { &own }, series, log)
    }

    pub fn earlier(chart: &Json, series: Series, log: &mut Log) -> Self {
        Self::read(&chart.get(series.key()), series, log)
    }

    fn read(holder: &Json, series: Series, log: &mut Log) -> Self {
        let mut texts = |key: &str| {
            // Before version 1.7, the one mastered weapon was not in a list.
            let value = holder.get(key);
            let mut all = if value.is_list() { log.list(&value).collect() } else { vec![value] };
            log.past_limit(key, all.len().saturating_sub(limits::RULEBOOK_ENTRIES));
            all.truncate(limits::RULEBOOK_ENTRIES);
            let texts = all.iter().map(|it| log.text(it).trim().to_lowercase());
            texts.filter(|it| !it.is_empty()).collect::<indexmap::IndexSet<_>>().into_iter()
        };
        let renamed = |id: String| {
            series.ids().iter().find(|(theirs, _)| *theirs == id).map_or(id, |it| it.1.to_owned())
        };
        Self {
            series,
            ids: texts("disciplines").map(renamed).collect(),
            weapons: texts("weaponSkill")
                .map(|it| it.replace("shortsword", "short_sword"))
                .collect(),
            disabled: texts("disabledDisciplines").map(renamed).collect(),
        }
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids.iter().any(|it| it == id)
    }

    pub fn has_weapon_discipline(&self) -> bool {
        self.series.ids().first().is_some_and(|(_, id)| self.has(id))
    }

    /// Whether any of these kinds of weapon is among those listed.
    pub fn lists_any(&self, kinds: &[String]) -> bool {
        kinds.iter().any(|kind| self.weapons.contains(kind))
    }

    pub fn masters_any(&self, kinds: &[String]) -> bool {
        self.has_weapon_discipline() && self.lists_any(kinds)
    }

    pub fn pick(&self, hero: &mut HeroBuilder) {
        let [disciplines, mastered] = self.series.choices();
        for id in &self.ids {
            hero.pick(disciplines, id);
        }
        for weapon in self.weapons.iter().filter(|_| self.has_weapon_discipline()) {
            let option = format!("with_{weapon}");
            let is_known =
                hero.book.choices.find(mastered).is_ok_and(|it| it.options.find(&option).is_ok());
            hero.pick(mastered, if is_known { &option } else { weapon });
        }
        let context = hero.log.context;
        hero.log.keep(context.t("kai-disabled"), self.names(&self.disabled, &hero.log));
    }

    /// Keeps those of an earlier series for the notes.
    pub fn keep(&self, log: &mut Log) {
        let Ok(book) = log.context.library.get(self.series.rules()) else { return };
        if let Ok(choice) = book.choices.find(self.series.choices()[0]) {
            log.keep(choice.name.get(log.context.language), self.names(&self.ids, log));
        }
    }

    fn names(&self, ids: &[String], log: &Log) -> String {
        let Ok(book) = log.context.library.get(self.series.rules()) else { return ids.join(", ") };
        let choice = book.choices.find(self.series.choices()[0]).ok();
        let names = ids.iter().map(|id| {
            let option = choice.and_then(|it| it.options.find(id).ok());
            option.map_or(id.as_str(), |it| it.name.get(log.context.language))
        });
        names.collect::<Vec<_>>().join(", ")
    }
}
