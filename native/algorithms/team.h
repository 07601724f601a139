// Threads for the multi-core ladders. The caller is core 0. The others start on first use. A task
// is shorter than a sleep and a wake-up, so whoever waits polls for some microseconds before it
// sleeps, and the workers stay awake through a burst of calls.
#ifndef BC_TEAM_H
#define BC_TEAM_H

#include "addon/guard.h"
#include "addon/threads.h"
#include "algorithms/algorithms.h"
#include <stdatomic.h>

typedef struct Team Team;

typedef struct {
  Team *team;
  unsigned core;
  atomic_uint idle; // 0 while it has a task to start
  Thread thread;
  Condition wake;
} Worker;

// One thread at a time may call a team.
struct Team {
  BcTeam interface;
  CpuFeatures cpu;
  unsigned cores; // the caller and the workers started so far
  Worker workers[BC_MAX_CORES];

  BcTask *task; // null to end the workers
  void *job;
  atomic_uint unfinished;

  Lock lock; // held to sleep, and to wake a sleeper
  Condition finished;
};

enum { POLLS = 40000 };

static void wait_for_zero(Team *team, atomic_uint *count, Condition *changed) {
  for (int i = 0; i < POLLS; i++) {
    if (atomic_load(count) == 0) {
      return;
    }
  }
  lock_take(&team->lock);
  while (atomic_load(count) != 0) {
    condition_wait(changed, &team->lock);
  }
  lock_release(&team->lock);
}

static void count_down(Team *team, atomic_uint *count, Condition *changed) {
  if (atomic_fetch_sub(count, 1) == 1) {
    lock_take(&team->lock);
    condition_signal(changed);
    lock_release(&team->lock);
  }
}

static void *worker_main(void *argument) {
  Worker *worker = argument;
  Team *team = worker->team;
  for (;;) {
    wait_for_zero(team, &worker->idle, &worker->wake);
    if (!team->task) {
      return NULL;
    }
    atomic_store(&worker->idle, 1);
    const Guard guard = guard_enter(team->cpu);
    team->task(team->job, worker->core);
    guard_leave(guard, BC_METHOD_STACK_BYTES);
    count_down(team, &team->unfinished, &team->finished);
  }
}

static void team_start(Team *team, BcTask *task, void *job, unsigned cores) {
  team->task = task;
  team->job = job;
  atomic_store(&team->unfinished, cores - 1);
  for (unsigned core = 1; core < cores; core++) {
    count_down(team, &team->workers[core].idle, &team->workers[core].wake);
  }
}

static void team_run(BcTeam *interface, BcTask *task, void *job, unsigned cores) {
  Team *team = (Team *)interface;
  team_start(team, task, job, cores);
  task(job, 0);
  wait_for_zero(team, &team->unfinished, &team->finished);
}

static bool team_reserve(BcTeam *interface, unsigned cores) {
  Team *team = (Team *)interface;
  for (; team->cores < cores; team->cores++) {
    Worker *worker = &team->workers[team->cores];
    *worker = (Worker){.team = team, .core = team->cores, .idle = 1};
    condition_open(&worker->wake);
    if (!thread_start(&worker->thread, worker_main, worker)) {
      condition_close(&worker->wake);
      return false;
    }
  }
  return true;
}

static inline int team_multiply(Team *team, BcMultiply *multiply, BcMethodBlock *block) {
  const Guard guard = guard_enter(team->cpu);
  const int status = multiply(block, &team->interface);
  guard_leave(guard, BC_METHOD_STACK_BYTES);
  return status;
}

// Starts no thread.
static void team_open(Team *team) {
  *team = (Team){.interface = {team_reserve, team_run}, .cpu = cpu_features(), .cores = 1};
  lock_open(&team->lock);
  condition_open(&team->finished);
}

// Returns once every worker has ended, so that their code may be unloaded.
static void team_close(Team *team) {
  team_start(team, NULL, NULL, team->cores);
  for (unsigned core = 1; core < team->cores; core++) {
    thread_join(&team->workers[core].thread);
    condition_close(&team->workers[core].wake);
  }
  condition_close(&team->finished);
  lock_close(&team->lock);
}

#endif
