// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file switches stacks on x86-64, and keeps AddressSanitizer and
 * ThreadSanitizer informed, so that each takes a fiber for a thread.
 */
#include "sim/fiber.h"

#include <err.h>
#include <sys/mman.h>

#include <sanitizer/asan_interface.h>
#include <sanitizer/tsan_interface.h>

#include "sim/control.h"
#include "base/random.h"

#ifndef __x86_64__
#error "cqfuzz runs on x86-64 only"
#endif

#define GUARD_BYTES (64UL << 10)

/* swap_stacks() leaves this at the stack pointer of a fiber that it parks. */
struct parked_frame {
	uintptr_t r15, r14, r13, r12, rbx, rbp, rip;
};

struct fiber {
	struct parked_frame *parked;
	const void *bottom;
	size_t size;
	void *tsan;
};

static struct fiber fibers[NR_ACTORS];
/* The thread's own stack goes by the name of ACTOR_NONE. */
static _Thread_local struct fiber thread_stack;
static _Thread_local bool on_fiber;
char *fiber_stacks;
static void (*fiber_entry)(void);

/* swapcontext() makes a system call, which costs more than a whole step. */
__attribute__((naked, noinline)) static void
swap_stacks(struct parked_frame **save, struct parked_frame *load)
{
	__asm__("push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
		"mov %rsp, (%rdi)\n"
		"mov %rsi, %rsp\n"
		"pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
		"ret");
}

static struct fiber *fiber_of(enum actor actor)
{
	return actor == ACTOR_NONE ? &thread_stack : &fibers[actor];
}

static uintptr_t top_of(const struct fiber *fiber)
{
	return (uintptr_t)fiber->bottom + fiber->size;
}

#if defined(CQFUZZ_ASAN)

static _Thread_local enum actor came_from;

static void announce_create(enum actor actor)
{
}

static void announce_leave(enum actor from, enum actor to)
{
	static _Thread_local void *no_fake_stack;

	came_from = from;
	__sanitizer_start_switch_fiber(&no_fake_stack, fiber_of(to)->bottom,
				       fiber_of(to)->size);
}

/* This is also how the bounds of the thread's own stack are learnt. */
static void announce_arrive(void)
{
	__sanitizer_finish_switch_fiber(NULL, &fiber_of(came_from)->bottom,
					&fiber_of(came_from)->size);
}

static void announce_drop(const struct fiber *fiber)
{
	uintptr_t from = (uintptr_t)fiber->parked;

	/* A crash parks its fiber on another stack. */
	if (from - (uintptr_t)fiber->bottom >= fiber->size)
		from = (uintptr_t)fiber->bottom;
	__asan_unpoison_memory_region((void *)from, top_of(fiber) - from);
}

void fibers_fork(void)
{
}

void fibers_join(void)
{
}

#elif defined(CQFUZZ_TSAN)

void __tsan_func_exit(void);
void __tsan_write8_pc(const void *address, const void *pc);
size_t __tsan_testonly_shadow_stack_current_size(void);

/* These fibers have run since the last fibers_join(). */
static actor_set unjoined;
static long fork_key, join_key;

static void announce_create(enum actor actor)
{
	fibers[actor].tsan = __tsan_create_fiber(0);
	__tsan_set_fiber_name(fibers[actor].tsan, sim_actor_name(actor));
}

static void become(const struct fiber *fiber)
{
	__tsan_switch_to_fiber(fiber->tsan, __tsan_switch_to_fiber_no_sync);
}

/*
 * ThreadSanitizer remembers four accesses to a word, and picks the one to forget
 * by the length of the fiber's trace. This varies that from one run to the next,
 * so that running a program again shows a race that it had forgotten.
 */
static void pad_trace(enum actor actor)
{
	static long padding[NR_ACTORS][4];
	static struct rng rng;

	for (uint32_t left = rng_below(&rng, 4); left; left--)
		__tsan_write8_pc(&padding[actor][left], pad_trace);
}

static void announce_leave(enum actor from, enum actor to)
{
	if (from == ACTOR_NONE)
		thread_stack.tsan = __tsan_get_current_fiber();
	become(fiber_of(to));
	if (to != ACTOR_NONE && !(unjoined & actor_bit(to))) {
		unjoined |= actor_bit(to);
		__tsan_acquire(&fork_key);
		pad_trace(to);
	}
}

static void announce_arrive(void)
{
}

/* A new TSan fiber would do too, but the runtime never frees an old one. */
static void announce_drop(const struct fiber *fiber)
{
	become(fiber);
	while (__tsan_testonly_shadow_stack_current_size())
		__tsan_func_exit();
	become(&thread_stack);
}

void fibers_fork(void)
{
	thread_stack.tsan = __tsan_get_current_fiber();
	__tsan_release(&fork_key);
}

void fibers_join(void)
{
	for (; unjoined; unjoined &= unjoined - 1) {
		become(&fibers[first_actor(unjoined)]);
		__tsan_release(&join_key);
	}
	become(&thread_stack);
	__tsan_acquire(&join_key);
}

#else

static void announce_create(enum actor actor)
{
}

static void announce_leave(enum actor from, enum actor to)
{
}

static void announce_arrive(void)
{
}

static void announce_drop(const struct fiber *fiber)
{
}

void fibers_fork(void)
{
}

void fibers_join(void)
{
}

#endif

static void fiber_main(void)
{
	announce_arrive();
	fiber_entry();
}

static void rewind_fiber(struct fiber *fiber)
{
	/* A null return address ends backtraces, and aligns as a call would. */
	uintptr_t *return_address = (uintptr_t *)top_of(fiber) - 1;

	*return_address = 0;
	fiber->parked = (struct parked_frame *)return_address - 1;
	*fiber->parked = (struct parked_frame){ .rip = (uintptr_t)fiber_main };
}

void fibers_init(void (*entry)(void))
{
	fiber_entry = entry;
	fiber_stacks = mmap(NULL, NR_ACTORS * FIBER_SLOT_BYTES,
			    PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (fiber_stacks == MAP_FAILED)
		err(2, "cannot map the actors' stacks");

	for (enum actor actor = 0; actor < NR_ACTORS; actor++) {
		char *slot = fiber_stacks + actor * FIBER_SLOT_BYTES;

		if (mprotect(slot, GUARD_BYTES, PROT_NONE))
			err(2, "cannot guard the actors' stacks");
		fibers[actor].bottom = slot + GUARD_BYTES;
		/*
		 * The tops are staggered, or all would share a few cache sets.
		 */
		fibers[actor].size = FIBER_SLOT_BYTES - GUARD_BYTES -
				     actor * 1344UL;
		rewind_fiber(&fibers[actor]);
		announce_create(actor);
	}
}

void fiber_switch(enum actor from, enum actor to)
{
	on_fiber = to != ACTOR_NONE;
	announce_leave(from, to);
	swap_stacks(&fiber_of(from)->parked, fiber_of(to)->parked);
	announce_arrive();
}

bool sim_in_run(void)
{
	return on_fiber;
}

void fiber_drop(enum actor actor)
{
	announce_drop(&fibers[actor]);
	rewind_fiber(&fibers[actor]);
}

void fiber_unwind(enum actor actor, uintptr_t frame, struct call_stack *stack)
{
	uintptr_t floor = (uintptr_t)fibers[actor].bottom;
	const uintptr_t ceiling = top_of(&fibers[actor]) - 2 * sizeof(frame);
	unsigned int depth = stack->depth;

	while (depth < STACK_MAX_FRAMES && frame >= floor && frame < ceiling) {
		const uintptr_t *saved = (const uintptr_t *)frame;

		stack->pcs[depth++] = saved[1] - 1;
		floor = frame + 1;
		frame = saved[0];
	}
	stack->depth = depth;
}

void fiber_unwind_parked(enum actor actor, struct call_stack *stack)
{
	fiber_unwind(actor, fibers[actor].parked->rbp, stack);
}

bool fiber_frame_is_dead(uintptr_t address, actor_set running)
{
	const uintptr_t owner = (address - (uintptr_t)fiber_stacks) /
				FIBER_SLOT_BYTES;

	return owner < NR_ACTORS && !(running & actor_bit(owner)) &&
	       address < (uintptr_t)fibers[owner].parked;
}
