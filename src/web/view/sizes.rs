//! Amounts of storage in words.

use crate::store::Usage;
use crate::web::locale::{Locale, Message};

impl Locale {
    /// Rounded up, so that nothing shows as empty or as within a quota that it has passed.
    pub fn size(self, bytes: u64) -> Message {
        if bytes < 1000 << 10 {
            return self.t("size-kib").with("number", bytes.div_ceil(1 << 10));
        }
        let tenths = (bytes * 10).div_ceil(1 << 20);
        self.t("size-mib").with("number", self.decimal(&format!("{}.{}", tenths / 10, tenths % 10)))
    }

    pub fn usage(self, usage: Usage) -> Message {
        let message =
            if usage.quota_mib == 0 { self.t("storage-used") } else { self.t("storage-used-of") };
        message.with("used", self.size(usage.bytes)).with("limit", usage.quota_mib)
    }
}
