apiVersion: v2
name: cardroom
description: A self-hosted backend for online card rooms
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.27.0-0"
