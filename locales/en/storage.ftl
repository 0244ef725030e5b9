error-locked = Harp is still busy with your last import, copy or merge. Wait a moment.
error-over-quota = Not saved: that would pass your quota of { $limit } MiB.
make-room = Make room in Storage, on the shelf.
error-disk-full = The server’s disk is full, so that was not done. You can still read and delete. Tell whoever runs this Harp.
error-record-too-large = That would make one character or encounter too large to export. Remove something from it first.
refused-many-attempts = A map can have at most { $limit } attempts. Give this one another title.
omitted-damaged = { $count ->
    [one] One damaged record was left out. The file has it under “damaged”.
   *[other] { $count } damaged records were left out. The file has them under “damaged”.
}
refused-in-use = That is in use again, so it was not deleted.

storage = Storage
storage-used = { $used } used
storage-used-of = { $used } of { $limit } MiB used
storage-help = Journals, bookmarks and maps take the most. What you delete still counts for 30 days, unless you delete it for good here.
storage-over = You have no room left. Nothing is lost, and you can still read, export and delete. To go on playing, delete something for good.
storage-trash = { $count ->
    [one] Recently deleted: one thing, { $size }
   *[other] Recently deleted: { $count } things, { $size }
}
storage-trash-help = This deletes for good all that you could still restore. It cannot be undone. Maps stay.
storage-empty-trash = Delete all for good
storage-largest = Largest
storage-nothing = Nothing is stored yet. Start a character from the shelf.
storage-thing = { $kind ->
    [map] Map
    [encounter] Encounter
    [creature] Creature
    [rulebook] Rulebook
    [learner] Learner
   *[character] Character
} · { $size }
storage-in-trash = deleted
storage-for-good = Delete for good
storage-for-good-help = This cannot be undone.
storage-deleted = Deleted for good.
size-kib = { $number } KiB
size-mib = { $number } MiB
