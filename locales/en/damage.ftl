error-damaged = This is damaged, and Harp cannot read it. You can download or delete it in the list that it is in. Nothing else is affected.
