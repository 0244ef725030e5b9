error-damaged = This is damaged, and Harp cannot read it. You can download or delete it in the list that it is in. Nothing else is affected.
damaged = Damaged
damaged-name = { $name } (damaged)
damaged-no-name = Name unknown
damaged-help = Harp cannot read this. You can download what is stored, or delete it. Nothing else is affected.
damaged-help-child = Harp cannot read this. Ask a grown-up for help.
damaged-download = Download
damaged-to-list = Go to the list

step-is-damaged = A damaged step
step-damaged-help = Harp cannot read this step, so no undo or rewind can go past it. Deleting it also deletes every earlier step of the journal, and cannot be undone. Your game stays as it is now.
step-damaged-drop = Delete it and all earlier steps, for good
refused-step-damaged = A step of the journal is damaged, so Harp cannot undo, redo or rewind across it. You can go on playing.
refused-bookmark-damaged = This bookmark is damaged, so Harp cannot go back to it. You can remove it.
trail-damaged = Some notes or memories are damaged, and are left out.

# Where a page shows less than all that is stored.
step-too-large = A step too large to show here
trash-partial = These are the latest { $shown } of { $all }.
trail-too-large = Too much is known here to show it all.
map-too-large = This map is too large to show whole, so some turns, notes or memories are left out. Routes and searches use only what is shown. An export holds it all.
