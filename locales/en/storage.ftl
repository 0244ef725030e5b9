error-locked = Harp is still busy with your last import, copy or merge. Wait a moment.
error-over-quota = That would take you past your storage quota of { $limit } MiB, so it was not saved. Make room on the Storage page, under Devices.
error-disk-full = The server’s disk is full, so that was not done. You can still read and delete. Tell whoever runs this Harp.
error-record-too-large = That would make one character or encounter too large to export. Remove something from it first.
refused-many-attempts = A map can have at most { $limit } attempts. Give this one another title.
refused-map-in-use = This map cannot be deleted while a character has been in its book. Delete that character for good first.
omitted-damaged = { $count ->
    [one] One damaged record was left out. The file has it under “damaged”.
   *[other] { $count } damaged records were left out. The file has them under “damaged”.
}
