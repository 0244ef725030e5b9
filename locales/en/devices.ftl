## Devices

devices = Devices
devices-yours = Your devices
devices-empty = None yet. This one is added as soon as you make a hero.
devices-help = Each device finds its own code on this page, beside “This device”. Tap one to name it.
device-unknown = A browser
device-this = This device
device-child = Arithmancy only
device-times = Added { $linked }, last played { $seen }
device-signed-out = Signed out
sign-out = Sign out
sign-out-question = Sign this device out? You will need a link or your recovery key to come back.
link-device = Link a device
link-help = Play the same heroes on your phone, tablet and computer, with no password.
link-child = Link a child’s tablet
link-qr = QR code of the link
link-made = Scan this with the other device, or open the link there. It works once, for { $minutes } minutes.
link-made-child = That device will have Arithmancy only.
link-copy = Copy the link
link-local = Only this computer can open that address. Start Harp with --listen 0.0.0.0:3000, and replace the start of this link with the address that it prints for a phone.
secret-lost = The reply was lost on its way, and a secret is shown only once. Make a new one.
delete-all = Delete all my data
delete-all-help = This deletes your characters, maps, encounters, roster, rulebooks and learners, and signs out every device.
all-deleted = All your data has been deleted.
delete-all-confirm = I understand that this cannot be undone
delete-all-unconfirmed = Nothing was deleted. Tick the box to confirm.

## The recovery key

key = Recovery key
key-help = If this browser’s cookies are cleared, or the device is lost, the key brings everything back.
key-get = Get a recovery key
key-made = Write it down, or keep it with your passwords. It is shown only now, and whoever has it can play as you.
key-copy = Copy the key
key-age = You made a key { $ago }.
key-replace = Replace it with a new one
key-replace-question = Make a new key? The old one will stop working.
key-reminder = Your games are tied to this browser. A recovery key brings them back if its cookies are cleared.
key-decline = No, thanks

## Recovery, linking and the access code

already-here = I already play here
signed-out = This device has been signed out.
use-key = Sign in with a key or a link
grown-ups = For grown-ups
recover = Bring my games back
recover-help = Type your recovery key, or paste a link from another of your devices.
recover-other-ways = No key? On a device where you still play, open Devices in the menu and choose “Link a device”. Whoever runs this Harp can also send you a link.
join-title = Link this device?
join-help = It will share everything with the device that made the link: characters, maps, encounters and learners.
join-child = It will open on Arithmancy, with the learners of the device that made the link, and reach nothing else.
join-child-own = This is your own device. It will lose its heroes, maps and encounters. They stay saved, but out of its reach.
join-child-no-key = It is also your only way to them, so you need a recovery key first.
join-child-back = To undo that, choose “{ $link }” in its menu, and give a recovery key or a link from another device.
join-same = This device plays as that player already. The link is meant for your other one.
join-caution = Go on only if you made this link yourself, or asked for it.
join-things = This device already has: { $names }.
join-come = Its characters and all the rest come along, and nothing is lost.
join-come-child = It all goes to the player who made the link, and nothing is lost. Only the learners will show here.
join-stay = It all stays on your other devices, or behind your recovery key.
join-bring = Bring it all along, with my other devices
join-leave = Leave it for my other devices or my key
join-confirm = Link this device
join-confirm-bring = Link, and bring it all along
join-cancel = Not now
refused-link = This link has been used, or is more than { $minutes } minutes old. Make a new one.
refused-key = That is not a recovery key of this Harp, or it has been replaced. Check it for a slip.
refused-last-way-in = That would leave no way back to your games. Get a recovery key, or link another device, first.

access-title = This Harp is private
access-help = Whoever runs it can give you the access code. You need it only once.
access-code = Access code
access-enter = Enter
access-wrong = That is not the access code.
