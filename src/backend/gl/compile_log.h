/* Reads what a GLSL compiler says. Pure. */
#ifndef CEI_BACKEND_GL_COMPILE_LOG_H
#define CEI_BACKEND_GL_COMPILE_LOG_H

typedef struct cei_gl_complaint {
    long line; /* Zero if it names none. */
    const char *text;
    int length;
} cei_gl_complaint;

/* The first error, without its place. It points into `log`. */
cei_gl_complaint cei_gl_first_complaint(const char *log);

#endif
