package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestEachJobRunsOnceAndNoWorkerOverlapsItself(t *testing.T) {
	for _, cores := range []int{1, 2, 32} {
		before := runtime.GOMAXPROCS(cores)
		var runs [50]int
		var busy [MaxWorkers]atomic.Bool
		g := NewGroup(func(worker, job int) {
			if busy[worker].Swap(true) {
				t.Errorf("worker %d has two jobs at once", worker)
			}
			runtime.Gosched()
			runs[job]++
			busy[worker].Store(false)
		})
		for round := range 500 {
			jobs := round % len(runs)
			clear(runs[:])
			g.Run(jobs)
			for job, count := range runs {
				if count > 1 || (count == 1) != (job < jobs) {
					t.Fatalf("on %d cores, job %d of %d ran %d times", cores, job, jobs, count)
				}
			}
		}
		runtime.GOMAXPROCS(before)
	}
}

// Neither job can end until the other has begun.
func TestJobsRunTogether(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var begun sync.WaitGroup
	var workers [2]int
	begun.Add(len(workers))
	NewGroup(func(worker, job int) {
		workers[job] = worker
		begun.Done()
		begun.Wait()
	}).Run(len(workers))
	if workers[0] == workers[1] {
		t.Errorf("worker %d had both", workers[0])
	}
}
