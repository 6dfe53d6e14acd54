// Package parallel shares numbered jobs among the cores, for a caller that is on the tick. The caller works too, and
// waits only for jobs that another goroutine has begun. So a core that is busy with something else delays nothing.
package parallel

import (
	"runtime"
	"sync"
)

// MaxWorkers bounds the goroutines that work at once. The jobs wait on memory, which more cores do not make faster.
const MaxWorkers = 8

// Group runs one set of jobs at a time. Make one with [NewGroup]. It holds no goroutine while it is idle.
type Group struct {
	job  func(worker, job int)
	help func() // helpOut, made once so that starting it allocates nothing

	mu         sync.Mutex
	finished   sync.Cond
	next, jobs int
	running    int
	helpers    int              // started, and not yet ended
	taken      [MaxWorkers]bool // by worker
}

// NewGroup returns a group that calls job. No two calls that overlap have the same worker, which is below MaxWorkers.
// Which worker has which job is left to chance, so no result may depend on it.
func NewGroup(job func(worker, job int)) *Group {
	g := &Group{job: job}
	g.help, g.finished.L = g.helpOut, &g.mu
	return g
}

// Run calls the job for each number below jobs, and returns when all have returned.
func (g *Group) Run(jobs int) {
	wanted := min(jobs, MaxWorkers) - 1
	if wanted > 0 {
		wanted = min(wanted, runtime.GOMAXPROCS(0)-1)
	}
	g.mu.Lock()
	g.next, g.jobs = 0, jobs
	for ; g.helpers < wanted; g.helpers++ {
		go g.help()
	}
	g.work(0)
	for g.running > 0 {
		g.finished.Wait()
	}
	g.mu.Unlock()
}

// helpOut may start so late that it finds a later run's jobs, or none.
func (g *Group) helpOut() {
	g.mu.Lock()
	worker := 1
	for g.taken[worker] {
		worker++
	}
	g.taken[worker] = true
	g.work(worker)
	g.taken[worker] = false
	g.helpers--
	g.mu.Unlock()
	g.finished.Signal()
}

// work takes jobs until none is left. It is called with the lock held, and holds it again on returning.
func (g *Group) work(worker int) {
	for g.next < g.jobs {
		job := g.next
		g.next++
		g.running++
		g.mu.Unlock()
		g.job(worker, job)
		g.mu.Lock()
		g.running--
	}
}
