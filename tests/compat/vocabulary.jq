# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Prints, from `cqfuzz list --json`, one line for each fact on which the meaning
# of a stored program rests. A later release may add lines, and may drop none.

def setting($owner):
  "\($owner) \(.name) is \(.type // .kind), by default \(.default // (if .optional then "absent" else "required" end))",
  "\($owner) \(.name) takes \(.choices[]?)";

(.targets[] | "target \(.name)"),
(.fault_sites[] | "fault \(.name)"),
(.strategies[] | "schedule \(.name)"),
(.device_options[] | setting("device")),
(.operations[] | "\(.name) makes \(.makes // "nothing")", (.name as $op | .arguments[] | setting($op)))
