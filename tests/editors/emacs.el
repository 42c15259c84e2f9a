;;; emacs.el --- The documented set-up, and a report for the tests  -*- lexical-binding: t -*-

(setq native-comp-async-report-warnings-errors nil
      inhibit-startup-screen t)

(require 'company)
(require 'eglot)
(require 'json)

(add-to-list 'eglot-server-programs '(text-mode . ("foreword" "serve")) t)
(add-hook 'text-mode-hook #'eglot-ensure)
(global-company-mode)

(defvar test-report)
(defvar test-answers nil "The size of each list that has come since the last edit.")
(defvar test-waiting nil "Whether a request is under way.")

(add-hook 'post-self-insert-hook (lambda () (setq test-answers nil)))
(advice-add 'jsonrpc-request :around
            (lambda (request connection method &rest arguments)
              (let* ((test-waiting t)
                     (result (apply request connection method arguments)))
                (when (and result (eq method :textDocument/completion))
                  (push (length (plist-get result :items)) test-answers))
                result)))

(defun test-write-report ()
  "Write the state of the file being edited, all at once."
  (with-current-buffer (window-buffer)
    (unless test-waiting
      (let ((partial (concat test-report "~")))
        (write-region (json-encode `((served . ,(and (eglot-managed-p) t))
                                     (text . ,(buffer-substring-no-properties 1 (point-max)))
                                     (answers . ,(vconcat (reverse test-answers)))))
                      nil partial nil 'quiet)
        (rename-file partial test-report t)))))

(run-with-timer 0 0.05 #'test-write-report)
