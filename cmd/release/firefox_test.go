//go:build slow

package main

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// smokePage edits the workbench in a frame, and posts what it then shows. Firefox
// needs no driver for that.
const smokePage = `<!DOCTYPE html>
<link rel="icon" href="data:,">
<iframe width="1280" height="800" src="` + subPath + `?run=megaspell/chain&trials=1000"></iframe>
<script type="module">
const page = () => document.querySelector("iframe").contentDocument;
async function settle() {
  do await new Promise((resolve) => setTimeout(resolve, 100));
  while (!["complete", "problem"].includes(page().body?.dataset.state));
}
await settle();
const box = page().getElementById("megaspell.stages");
if (box) {
  box.value = "4";
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
  await settle();
}
fetch("/shown", { method: "POST", body: page().querySelectorAll("#results svg").length > 0 && page().querySelector("main").textContent });
</script>`

// quietProfile keeps Firefox from calling its makers.
const quietProfile = `user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("app.normandy.enabled", false);
`

func TestTheSiteWorksInFirefox(t *testing.T) {
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("install firefox-esr to run this test")
	}
	page, routes := hostSite(t)
	shown := make(chan []byte, 1)
	routes.HandleFunc("/smoke", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, smokePage) })
	routes.HandleFunc("/shown", func(_ http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		shown <- text
	})
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(quietProfile), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	cmd := exec.CommandContext(ctx, firefox, "--headless", "--no-remote", "--profile", profile, strings.Replace(page, subPath, "/smoke", 1))
	// With a pipe for its output, Wait also waits for the processes that Firefox starts.
	cmd.Env, cmd.Stdout, cmd.WaitDelay = append(os.Environ(), "HOME="+profile), io.Discard, time.Minute
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer cmd.Wait() //nolint:errcheck // it is killed
	defer cancel()
	select {
	case text := <-shown:
		// Four stages work with a chance of 0.91 × 0.81 × 0.71 × 0.61.
		if !strings.Contains(string(text), "31.9") {
			t.Errorf("Firefox shows %.1000q", text)
		}
	case <-ctx.Done():
		t.Error("the page never settled")
	}
}
