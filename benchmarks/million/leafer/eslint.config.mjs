import js from '@eslint/js';

// tsc knows which names are defined.
export default [js.configs.recommended, { rules: { 'no-undef': 'off' } }];
