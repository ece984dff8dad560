set(files document.c file_source.c index.c json.c load.c picture.c stash.c values.c xml.c)
