"""The five games. Each declares a `Mode`: its settings, actions, controls, cues, help and adviser."""
