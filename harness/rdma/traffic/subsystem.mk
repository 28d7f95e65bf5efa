# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# These operations need a provider with a network, and no file of the tree.
traffic_targets := rxe siw cm rds rtrs
