# awk -v out=PREFIX [-v context=HEADER] -f extract.awk PAGE turns a page's C blocks into PREFIX-1.c.
#
# Includes and definitions go to file scope, and each block's other lines into a function of their
# own. A block that defines main() ends the file, and later ones go to PREFIX-2.c and so on.
# Blocks marked cpp go to PREFIX-1.cpp in the same way.
# It fails on what may be C code and is not marked as such.

function refuse(why) {
    printf "%s:%d: %s\n", FILENAME, FNR, why > "/dev/stderr"
    failed = 1
}

# Errors name the page. A directive may not stand within a macro's arguments, so only a gap gets one.
function numbered(part,   directive) {
    if (last[part] != FNR - 1) directive = sprintf("#line %d \"%s\"\n", FNR, FILENAME)
    last[part] = FNR
    return directive $0 "\n"
}

function end_block(   file) {
    file = out "-" (ended + 1) "." language
    if (context && !(file in started)) printf "#include \"%s\"\n", context > file
    started[file]
    printf "%s", definitions > file
    if (has_statements)
        printf "static ce_result block_%d(void) {\n%s\nreturn CE_OK;\n}\n", FNR, statements > file
    ended += has_main
    definitions = statements = ""
    has_statements = has_main = defining = 0
}

/^[ >]*(```|~~~)/ {
    if (fenced && language ~ /^c(pp)?$/) end_block()
    fenced = !fenced
    language = fenced ? $0 : ""
    sub(/^[ >]*[`~]+ */, "", language)
    if (language !~ /^(c|cmake|cpp|glsl|html|json|lua|po|sh|text|xml)?$/) refuse("unknown language " language)
    next
}

language ~ /^c(pp)?$/ {
    if (/^(#|static |typedef |enum |int main\(|CE_LIVE_)/) defining = 1
    if (/^int main\(/) has_main = 1
    if (defining) {
        definitions = definitions numbered("definitions")
        code = $0
        sub(/ *(\/\/.*|\/\*.*\*\/)$/, "", code)
        if (code ~ /^(#|[^ ].*;\)?$|}$)/) defining = 0
    } else {
        statements = statements numbered("statements")
        if (!/^ *(\/\/.*)?$/) has_statements = 1
    }
    next
}

language != "glsl" && /^[^`]*ce_[a-z0-9_]+[ (][^`]*;/ { refuse("C code outside a block marked c") }

END {
    if (fenced) refuse("a block is not closed")
    exit failed
}
