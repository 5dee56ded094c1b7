package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func fetch(t *testing.T, address string) string {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v: %s", address, response.Status, err, body)
	}
	return string(body)
}

func TestServeAgreesWithCompareAndStopsCleanly(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	exited := make(chan int, 1)
	go func() {
		exited <- run(ctx, []string{"serve", "--no-open", "--addr", "127.0.0.1:0"}, stdout, io.Discard)
		stdout.Close()
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	page := strings.TrimSpace(strings.TrimPrefix(line, "Workbench:"))

	const address = "?systems=megaspell,classic&trials=50&yardstick.stages=3&megaspell.stage_target=7*stage"
	dir := t.TempDir()
	saved := filepath.Join(dir, "workbench.yaml")
	if err := os.WriteFile(saved, []byte(fetch(t, page+"api/download/study"+address)), 0o644); err != nil {
		t.Fatal(err)
	}
	var table, complaints strings.Builder
	run(ctx, []string{"compare", saved, "--format", "csv", "--out", ""}, &table, &complaints)
	if table.String() != fetch(t, page+"api/download/results.csv"+address) {
		t.Errorf("compare gives other numbers than the page: %s", &complaints)
	}

	underWay, err := http.Get(page + "api/draw?trials=1M")
	if err != nil {
		t.Fatal(err)
	}
	defer underWay.Body.Close()
	interrupt()
	if code := <-exited; code != exitDone {
		t.Errorf("exit code %d after Ctrl-C", code)
	}
}

func TestOnlyTheUsualPortGivesWayWhenBusy(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	busy := taken.Addr().String()
	free, err := listen("", busy)
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	var complaints strings.Builder
	if code := run(t.Context(), []string{"serve", "--no-open", "--addr", busy}, io.Discard, &complaints); code != exitBadInput || !strings.Contains(complaints.String(), "--addr") {
		t.Errorf("a busy --addr gave exit code %d and %q", code, &complaints)
	}
}

func TestOnlyLoopbackIsPrivate(t *testing.T) {
	for _, c := range []struct {
		ip, page string
		private  bool
	}{
		{"127.0.0.1", "http://127.0.0.1:80/", true},
		{"::1", "http://[::1]:80/", true},
		{"::", "http://localhost:80/", false},
		{"192.0.2.7", "http://192.0.2.7:80/", false},
	} {
		if page, private := pageOf(&net.TCPAddr{IP: net.ParseIP(c.ip), Port: 80}); page != c.page || private != c.private {
			t.Errorf("%s: got %s, %v", c.ip, page, private)
		}
	}
}
