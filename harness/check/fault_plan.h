/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The side of fault injection that run/ uses. It loads a program's faults
 * before a run, and afterwards tells which of them were injected and where
 * others could have been.
 */
#ifndef CQFUZZ_CHECK_FAULT_PLAN_H
#define CQFUZZ_CHECK_FAULT_PLAN_H

#include "program/program.h"
#include "sim/trace.h"

/* This records a visit to a site. A fault with these fields would fail it. */
struct fault_visit {
	const struct fault_site *site;
	struct anchor in;
	/* This is 0 unless the visits are being recorded: see fault_visit_nth(). */
	unsigned int nth;
	/* A hash of the innermost calls that led here. It differs between builds. */
	uint32_t path;
};

void faults_start(const struct fault *faults, unsigned int nr_faults,
		  bool record_visits);
/* For the rest of this run, only the visits of ACTOR_INIT are kept. */
void faults_omit_visits(void);
/* Works out the @nth of @visit, which is one of those of faults_visits(). */
unsigned int fault_visit_nth(const struct fault_visit *visit);

void faults_record_visits(bool record);
/*
 * For a run that starts from a snapshot: counts the @count visits that led
 * there. If a fault would have struck at one, it returns false and does nothing.
 */
bool faults_skip(const struct fault_visit *skipped, unsigned int count);
/* Bit n of the result is set if the program's fault n has been injected. */
uint32_t faults_struck(void);
/* Returns whether one was injected at a site that the shell pattern matches. */
bool faults_struck_at(const char *sites);

struct fault_strike {
	const struct fault_site *site;
	struct moment when;
};

/* Returns where faults were injected. A sticky one's later strikes may be missing. */
const struct fault_strike *faults_strikes(unsigned int *nr_strikes);
/* Their @nth is filled in only if faults_start() was asked to record visits. */
const struct fault_visit *faults_visits(unsigned int *nr_visits);

#endif
