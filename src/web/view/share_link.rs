//! What `templates/share_link.html` needs to hand a URL to another device.

use qrcode::{Color, QrCode};

/// A QR code for `text`: its width in squares, and SVG path data for the dark squares.
pub fn qr_code(text: &str) -> Option<(usize, String)> {
    let code = QrCode::new(text).ok()?;
    let (width, colors) = (code.width(), code.into_colors());
    let dark = colors.iter().enumerate().filter(|(_, color)| **color == Color::Dark);
    let squares: Vec<_> =
        dark.map(|(index, _)| format!("M{} {}h1v1h-1z", index % width, index / width)).collect();
    Some((width, squares.concat()))
}

/// Whether only the computer that Harp runs on could open this URL.
pub fn is_local(url: &str) -> bool {
    ["//localhost", "//127.", "//[::1]"].iter().any(|start| url.contains(start))
}
