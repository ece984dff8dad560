set(files document.c file_source.c json.c load.c picture.c values.c xml.c)
