# Checks the includes of the files against `order`, the table in scripts/lint. Runs at the top of the tree.

function complain(message) {
    print message >"/dev/stderr"
    failed = 1
}

# Without any . or .. in it.
function tidy(path,    names, count, kept, depth, i) {
    count = split(path, names, "/")
    for (i = 1; i <= count; i++)
        if (names[i] == ".." && depth) depth--
        else if (names[i] != "." && names[i] != "") kept[++depth] = names[i]
    path = kept[1]
    for (i = 2; i <= depth; i++) path = path "/" kept[i]
    return path
}

function folder_of(path) {
    return sub(/\/[^\/]*$/, "", path) ? path : "."
}

function exists(path,    line, result) {
    if (!(path in found)) {
        result = (getline line <path)
        close(path)
        found[path] = result >= 0
    }
    return found[path]
}

BEGIN {
    count = split(order, words)
    for (i = 1; i <= count; i++) {
        if (words[i] ~ /:$/) {
            row = substr(words[i], 1, length(words[i]) - 1)
        } else if (words[i] == "<") {
            height[row]++
        } else if (words[i] ~ /^\//) {
            level[row, substr(words[i], 2)] = height[row] + 0
        } else {
            folder = tidy(row "/" words[i])
            row_of[folder] = row
            level[row, folder] = height[row] + 0
        }
    }
    for (i = 1; i < ARGC; i++) {
        folder = folder_of(ARGV[i])
        if (!(folder in row_of) && !named[folder]++)
            complain(ARGV[i] ": the order in scripts/lint lacks the folder " folder)
    }
}

# What is found neither beside the file nor at the top is the system's, or is generated.
/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    from = folder_of(FILENAME)
    split($0, pieces, /["<>]/)
    header = tidy(from "/" pieces[2])
    if (!/"/ || !exists(header)) header = tidy(pieces[2])
    if (header !~ /\./ || !exists(header) || !(from in row_of)) next

    to = folder_of(header)
    row = row_of[from]
    if (to != from && (!((row, to) in level) || level[row, to] >= level[row, from]))
        complain(FILENAME ":" FNR ": " from " includes " header ", but " to " is not below it in scripts/lint")
}

END { exit failed }
