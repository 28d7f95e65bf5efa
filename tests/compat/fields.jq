# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Prints "COMMAND PATH TYPE" for each field of a command's JSON answer.

paths(. != null) as $path |
"\($command) \($path | map(if type == "number" then "[]" else ".\(.)" end) | join("")) \(getpath($path) | type)"
