package cluster

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A message is logged repeatBurst times at once, and then once in repeatEvery.
const (
	repeatBurst = 3
	repeatEvery = time.Minute
)

// faultLog logs failures that may repeat without end. Each message has its own rate, so that none can hide another,
// and must therefore be a constant.
type faultLog struct {
	log   *slog.Logger
	rates sync.Map // of *rate.Limiter, by message
}

func (f *faultLog) report(level slog.Level, message string, cause error) {
	limiter, _ := f.rates.LoadOrStore(message, rate.NewLimiter(rate.Every(repeatEvery), repeatBurst))
	if limiter.(*rate.Limiter).Allow() {
		f.log.Log(context.Background(), level, message, "error", cause)
	}
}
